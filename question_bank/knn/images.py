"""k-NN on small images, flattened into vectors."""

from question_bank._samples import classes_of, distance_working, draw_classes, exactly, names
from question_bank._wording import equals, listed
from question_bank.knn._neighbours import (
    FORMULAS,
    METRICS,
    distance_mistakes,
    distances_of,
    label_mistakes,
    root_lookups,
    verdict,
)
from quizgen.authoring import (
    Choice,
    Cosmetic,
    Draw,
    ExactMatrix,
    Field,
    Follows,
    Givens,
    Name,
    Positive,
    Question,
    Vector,
    matrix,
    num,
    side_by_side,
    table,
    template,
    vec,
)
from quizgen.solvers.knn import Metric, flatten, separations, vote

MOST_PIXELS = 64


class Gallery(Givens):
    images: list[ExactMatrix] = Field(min_length=2, max_length=26)
    labels: Cosmetic[list[Name]]
    query: ExactMatrix
    k: Positive = 1
    metric: Metric = "euclidean"
    squared: bool = False
    centred: bool = False


def draw_gallery(draw: Draw) -> Gallery:
    classes, centred = draw_classes(draw, 2), draw.difficulty == "hard"
    looks = {name: [draw.integer(3, 12) for _ in range(4)] for name in classes}

    def image(name: str) -> list[list[int]]:
        light = draw.pick(0, 10, 20, 30) if centred else 0
        pixels = [pixel + light + draw.integer(-3, 3) for pixel in looks[name]]
        pixels[draw.integer(0, 3)] += -sum(pixels) % 4 if centred else 0  # a whole mean
        return [pixels[:2], pixels[2:]]

    labels = draw.shuffled(classes * 2)
    return Gallery(
        images=[exactly(image(name)) for name in labels],
        labels=labels,
        query=exactly(image(draw.pick(*classes))),
        k=draw.by_difficulty(1, 3, 3),
        metric="manhattan" if draw.difficulty == "easy" else "euclidean",
        squared=not draw.calculator,
        centred=centred,
    )


@template("knn/images", title="k-NN on flattened images", draw=draw_gallery, formulas=FORMULAS, calculator=True)
def images(given: Gallery) -> Question:
    labels, metric, centred = given.labels, given.metric, given.centred
    if len({(len(image), len(image[0])) for image in (*given.images, given.query)}) > 1:
        raise ValueError("The images and the query should all have the same height and width.")
    if len(flatten(given.query)) > MOST_PIXELS:
        raise ValueError(f"The images have more than {MOST_PIXELS} pixels, which is the limit.")
    query, *vectors = (flatten(image, centred=centred) for image in (given.query, *given.images))
    totals = separations(vectors, query, metric)
    result, called = vote(totals, labels, given.k), names(len(vectors), "T")
    distances, euclidean = distances_of(totals, metric, given.squared), metric == "euclidean"
    rooted = euclidean and not given.squared
    raw = distances_of(
        separations([flatten(image) for image in given.images], flatten(given.query), metric), metric, given.squared
    )
    rows = [
        [
            name,
            f"${vec(vector)}$",
            f"${distance_working(vector, query, metric)} = {num(total)}$",
            *[f"$d {equals(d, 2)}$"] * rooted,
        ]
        for name, vector, total, d in zip(called, vectors, totals, distances)
    ]
    return Question(
        "A k-NN classifier turns each greyscale image into a vector, row by row"
        f"{', and subtracts the mean of that image from each of its pixels' * centred}. "
        f"It uses $K = {given.k}$ neighbour{'s' * (given.k > 1)} and the {METRICS[metric]}.",
        side_by_side(
            *(
                matrix(image, caption=f"{name}: {label}", pixels=True)
                for name, image, label in zip(called, given.images, labels)
            ),
            matrix(given.query, caption="Query", pixels=True),
        ),
        parts=[
            Vector(
                "vector",
                f"Give the vector of the query{', after its mean is subtracted' * centred}.",
                query,
                mistakes={
                    "Read the image column by column.": flatten(list(zip(*given.query)), centred=centred),
                    "Started at the bottom row.": flatten(given.query[::-1], centred=centred),
                    "Did not subtract the mean.": flatten(given.query),
                },
            ),
            Vector(
                "distances",
                f"Give the {'squared ' * (euclidean and given.squared)}distance from the query to each training image.",
                distances,
                labels=called,
                places=2 if rooted else None,
                mistakes=distance_mistakes(vectors, query, metric, given.squared)
                | {"Did not subtract the means.": raw},
                follows=Follows(
                    "vector", by=lambda own: distances_of(separations(vectors, own, metric), metric, given.squared)
                ),
                weight=3,
            ),
            Choice(
                "label",
                "Which class does the classifier predict for the query?",
                result.label,
                options=classes_of(labels),
                ordered=True,
                mistakes={
                    **label_mistakes(totals, labels, given.k),
                    "Did not subtract the means.": lambda: vote(raw, labels, given.k).label,
                },
                follows=Follows("distances", by=lambda own: vote(own, labels, given.k).label),
            ),
        ],
        solution=[
            f"Row by row, the query is ${vec(flatten(given.query))}$."
            + f" Its mean is ${num(given.query[0][0] - query[0])}$, which leaves ${vec(query)}$." * centred
            + " Treat the training images alike, and compare pixel by pixel.",
            table(["Image", "Vector", "$d^2$" if euclidean else "$d$", *["Root"] * rooted], rows),
            f"With $K = {given.k}$, the vote is taken among {listed(names(result.nearest, 'T'))}. {verdict(result)}"
            if given.k > 1
            else f"The nearest image is {called[result.nearest[0]]}, so the prediction is **{result.label}**.",
        ],
        flaws={"Two images are equally near, or one is the query.": len({0, *totals}) <= len(totals)},
        lookups=lambda: root_lookups(totals, distances),
    )
