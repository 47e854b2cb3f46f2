package dev.canter.env.scene;

import dev.canter.common.validation.Problems;
import java.util.Objects;

/**
 * A picture.
 *
 * @param rgb unsigned bytes as [height, width, 3], from the top left
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Frame(int width, int height, byte[] rgb) {
    public static final int LARGEST_SIDE = 8192;

    public Frame {
        int bytes = bytes(width, height);
        if (rgb.length != bytes) {
            throw new IllegalArgumentException(
                    "a frame of " + width + " x " + height + " has " + bytes + " bytes, not " + rgb.length);
        }
    }

    /** A black frame. */
    public Frame(int width, int height) {
        this(width, height, new byte[bytes(width, height)]);
    }

    /** Refuses a size that no frame can have. */
    public static void requireSize(int width, int height) {
        String range = "from 1 to " + LARGEST_SIDE;
        new Problems()
                .require(width >= 1 && width <= LARGEST_SIDE, "width", width, range)
                .require(height >= 1 && height <= LARGEST_SIDE, "height", height, range)
                .throwIfAny();
    }

    /** The colour of a pixel, as 0xRRGGBB. */
    public int pixel(int x, int y) {
        int at = index(x, y);
        return (rgb[at] & 0xff) << 16 | (rgb[at + 1] & 0xff) << 8 | (rgb[at + 2] & 0xff);
    }

    public void setPixel(int x, int y, int color) {
        int at = index(x, y);
        rgb[at] = (byte) (color >> 16);
        rgb[at + 1] = (byte) (color >> 8);
        rgb[at + 2] = (byte) color;
    }

    /** Draws {@code picture} centred in a box, as large as fits with its aspect ratio, and without smoothing. */
    public void paste(Frame picture, int left, int top, int boxWidth, int boxHeight) {
        double scale = Math.min((double) boxWidth / picture.width, (double) boxHeight / picture.height);
        int across = (int) Math.round(picture.width * scale);
        int down = (int) Math.round(picture.height * scale);
        for (int y = 0; y < down; y++) {
            for (int x = 0; x < across; x++) {
                setPixel(
                        left + (boxWidth - across) / 2 + x,
                        top + (boxHeight - down) / 2 + y,
                        picture.pixel(x * picture.width / across, y * picture.height / down));
            }
        }
    }

    private int index(int x, int y) {
        return 3 * (Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width));
    }

    private static int bytes(int width, int height) {
        requireSize(width, height);
        return 3 * width * height;
    }
}
