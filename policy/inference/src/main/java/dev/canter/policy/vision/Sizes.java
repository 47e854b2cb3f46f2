package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Window;
import dev.canter.policy.layer.Shape;

/** Checks the sizes of layers and their inputs. A subject is how a message names the layer. */
final class Sizes {
    private Sizes() {}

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

    /** The output of a sliding window. */
    static Shape slide(String subject, Shape input, int size, int stride, int padding, int channels) {
        int least = Math.max(1, size - 2 * padding);
        requireImage(subject, input, least, least);
        return new Shape(
                Window.stops(input.height(), size, stride, padding),
                Window.stops(input.width(), size, stride, padding),
                channels);
    }
}
