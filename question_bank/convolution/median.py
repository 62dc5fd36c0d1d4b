"""A median filter against a mean filter, on an image with salt-and-pepper noise."""

from fractions import Fraction

from question_bank.convolution._neighbourhood import Pixel, window_picture
from quizgen.authoring import Draw, Number, Positive, Question, dims, matrix, num, template
from quizgen.solvers.image_filters import smooth


class Noisy(Pixel):
    size: Positive = 3


def draw_noisy(draw: Draw) -> Noisy:
    side, level = draw.by_difficulty(3, 5, 4), draw.integer(2, 12) * 10
    image = draw.matrix(side, side, level, level + 40)
    row, column = (
        draw.shuffled((draw.pick(0, 3), draw.integer(1, 2)))
        if draw.difficulty == "hard"
        else (draw.integer(1, side - 2), draw.integer(1, side - 2))
    )
    for _ in range(draw.by_difficulty(0, 4, 2)):
        image[draw.integer(0, side - 1)][draw.integer(0, side - 1)] = Fraction(draw.pick(0, 255))
    image[row][column] = Fraction(draw.pick(0, 255))
    return Noisy(image=image, row=row + 1, column=column + 1)


@template("convolution/median", title="Median and mean filters on a noisy pixel", draw=draw_noisy)
def median(given: Noisy) -> Question:
    if given.size < 3:
        raise ValueError("The window's size must be at least 3.")
    window = given.window(given.size)
    result, count, middle = smooth(window), len(window), len(window) // 2
    diagnosis, misread = given.border_mistake(given.size)
    without_centre = smooth(window[:middle] + window[middle + 1 :])
    return Question(
        f"To remove noise, a filter with a ${dims(given.size, given.size)}$ window is centred on {given.place_text()}."
        + given.border_text(given.size),
        matrix(given.image, caption="Image", shaded=given.shaded()),
        parts=[
            Number(
                "mean",
                "Which value does a mean filter give the shaded pixel?",
                result.mean,
                places=1,
                mistakes={
                    "Left the centre pixel out of the window.": without_centre.mean,
                    "Divided by the number of neighbours, without counting the centre.": Fraction(
                        result.total, count - 1
                    ),
                    "Took the median.": result.median,
                    "Averaged only the smallest and the largest value.": Fraction(min(window) + max(window), 2),
                    diagnosis: smooth(misread).mean,
                },
            ),
            Number(
                "median",
                "Which value does a median filter give the shaded pixel?",
                result.median,
                mistakes={
                    "Took the middle of the window without sorting.": window[middle],
                    "Stopped one place before the middle of the sorted values.": result.ordered[middle - 1],
                    "Went one place past the middle of the sorted values.": result.ordered[middle + 1],
                    "Counted repeated values only once.": smooth(list(set(window))).median,
                    diagnosis: smooth(misread).median,
                },
            ),
        ],
        solution=[
            window_picture(window, given.size),
            f"The mean is the sum over the count: ${num(result.total)} / {count}$, which is ${num(result.mean, 1)}$ "
            f"to one decimal place.",
            f"Sorted, the values are {', '.join(f'${num(value)}$' for value in result.ordered)}. "
            f"The median is number {middle + 1} of the {count}, which is ${num(result.median)}$.",
            "An extreme value pulls the mean towards it. It hardly moves the median, because it only lands at one end of the list.",
        ],
        flaws={"The median is itself noise.": result.median in (0, 255)},
    )
