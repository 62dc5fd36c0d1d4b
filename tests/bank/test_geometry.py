"""The camera and flow templates against projection matrices and numpy's least squares."""

import numpy as np
import pytest
from pytest import approx

import quizgen

FLAT = [[5, 5, 5]] * 3


def pixel(point, f, centre=(0, 0), camera=(0, 0, 0)):
    intrinsic = np.array([[f, 0, centre[0]], [0, f, centre[1]], [0, 0, 1]])
    image = intrinsic @ np.column_stack([np.eye(3), np.negative(camera)]) @ [*point, 1]
    return image[:2] / image[2]


def test_pinhole(draws):
    for variant in draws("geometry/pinhole"):
        g, answers = variant.givens, variant.answers
        lens = g["focal_length"], g["principal_point"]
        assert answers["pixel"] == approx(pixel(g["point"], *lens, g.get("camera") or (0, 0, 0)))
        if g.get("camera"):
            assert np.add(answers["camera_point"], g["camera"]).tolist() == g["point"]


def test_the_distance_and_height_reproduce_the_photos(draws):
    for variant in draws("geometry/distance"):
        g, answers = variant.givens, variant.answers
        f = g["focal_length"]
        if g.get("pixel_size"):
            f = f * 1e-3 / (g["pixel_size"] * 1e-6)
            assert answers["focal_pixels"] == approx(f)
        top = [0, g.get("height") or answers["height"], answers["distance"]]
        assert pixel(top, f)[1] == approx(g["image_height"])
        if closer := g.get("closer"):
            assert pixel(top, f, camera=(0, 0, closer["advance"]))[1] == approx(closer["image_height"])


def test_optical_flow(draws, catalogue):
    textbook = {"Ix": [0.5, 3, -1, 2, 0], "Iy": [1, 0.25, 4, -2, 7], "It": [1, -2, 0.3, 5, 1]}
    solved = [(variant.givens, variant.answers) for variant in draws("geometry/optical-flow")]
    solved.append((textbook, quizgen.solve("geometry/optical-flow", textbook, templates=catalogue).answers))
    for g, answers in solved:
        a = np.column_stack([g["Ix"], g["Iy"]])
        assert answers["flow"] == approx(np.linalg.lstsq(a, np.negative(g["It"]), rcond=None)[0])
        if len(a) > 2:
            np.testing.assert_allclose(answers["normal_matrix"], a.T @ a)


def test_flow_from_frames(draws):
    for variant in draws("geometry/flow-from-frames"):
        g, answers = variant.givens, variant.answers
        iy, ix = (slopes[1, 1] for slopes in np.gradient(np.array(g["patch"], float)))
        it = g["later"] - g["patch"][1][1]
        assert answers["derivatives"] == [ix, iy, it]
        if g.get("v") is None:
            assert answers["normal_flow"] == approx(np.linalg.pinv([[ix, iy]]) @ [-it])
        else:
            assert [answers["u"], g["v"]] == approx(np.linalg.solve([[ix, iy], [0, 1]], [-it, g["v"]]))


@pytest.mark.parametrize(
    ("name", "givens", "answer", "expected"),
    [
        ("pinhole", {"point": ["1/3", 0.5, 7], "focal_length": 0.05}, "pixel", [1 / 420, 1 / 280]),
        ("distance", {"focal_length": 50, "pixel_size": 6, "image_height": 700, "height": 1.8}, "distance", 150 / 7),
        ("flow-from-frames", {"patch": [[1, 1, 1], [2, 2, 2], [7, 7, 7]], "later": 3}, "normal_flow", [0, -1 / 3]),
    ],
)
def test_textbook_givens(name, givens, answer, expected, catalogue):
    assert quizgen.solve(f"geometry/{name}", givens, templates=catalogue).answers[answer] == approx(expected)


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("pinhole", {"point": [1, 2, 0], "focal_length": 5}, "not in front"),
        ("pinhole", {"point": [1, 2, 3], "focal_length": 5, "camera": [0, 0, 4]}, "not in front"),
        ("distance", {"focal_length": 5, "image_height": 2}, "Give either"),
        ("distance", {"focal_length": 5, "image_height": 2, "closer": {"advance": 1, "image_height": 2}}, "larger"),
        ("optical-flow", {"Ix": [1], "Iy": [1], "It": [1]}, "aperture problem"),
        ("optical-flow", {"Ix": [1, 2, 3], "Iy": [2, 4, 6], "It": [1, 0, 1]}, "parallel"),
        ("optical-flow", {"Ix": [1, 2], "Iy": [1], "It": [1, 2]}, "same length"),
        ("flow-from-frames", {"patch": [[1, 2]], "later": 1}, "3 rows"),
        ("flow-from-frames", {"patch": FLAT, "later": 1}, "gradient is 0"),
        ("flow-from-frames", {"patch": FLAT, "later": 1, "v": 0}, "Ix is 0"),
    ],
)
def test_impossible_givens_name_their_cause(name, givens, cause, catalogue):
    with pytest.raises(quizgen.QuizgenError, match=cause):
        quizgen.solve(f"geometry/{name}", givens, templates=catalogue)
