package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.image.SlidingWindow;
import dev.canter.policy.layer.Shape;

/** Checks the sizes of image layers and their inputs. {@code subject} is the name of the layer in the error message. */
final class SizeChecks {
    private SizeChecks() {}

    static void requireAtLeast(String subject, String setting, int value, int least) {
        if (value < least) {
            throw new BadInputException(subject + " has " + setting + " " + value + "; make it at least " + least);
        }
    }

    static void requireImage(String subject, Shape input, int height, int width) {
        if (input.height() < height || input.width() < width) {
            throw new BadInputException(subject + " needs an image of at least "
                    + new Shape(height, width, input.channels()) + ", but its input is " + input
                    + "; use a larger image, or resize it");
        }
    }

    static void requireGroups(String subject, Shape input, int groups) {
        if (input.channels() % groups != 0) {
            throw new BadInputException(subject + " has " + groups + " groups, but its input is " + input
                    + "; use a number of groups that divides " + input.channels());
        }
    }

    /** The output shape of a sliding window, after checking that the input is large enough for it. */
    static Shape windowOutput(String subject, Shape input, int size, int stride, int padding, int channels) {
        int least = Math.max(1, size - 2 * padding);
        requireImage(subject, input, least, least);
        return new Shape(
                SlidingWindow.positionsAlong(input.height(), size, stride, padding),
                SlidingWindow.positionsAlong(input.width(), size, stride, padding),
                channels);
    }
}
