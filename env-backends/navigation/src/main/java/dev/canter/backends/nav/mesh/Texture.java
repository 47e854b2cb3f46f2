package dev.canter.backends.nav.mesh;

import dev.canter.common.BadInputException;
import dev.canter.env.scene.Frame;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** The image of a material. It is decoded on first use, so an agent with only a depth camera never decodes it. */
public final class Texture {
    /** A larger image is subsampled while it is read. An agent's small camera would not show the difference. */
    private static final int MAX_DECODED_SIDE = 2048;

    private static final int MAX_SIDE = 16_384;

    /** How a texture coordinate outside 0 to 1 is mapped into the image. */
    public enum Wrap {
        REPEAT,
        MIRROR,
        CLAMP;

        private int apply(double coordinate, int size) {
            long at = (long) Math.floor(coordinate * size);
            return switch (this) {
                case REPEAT -> Math.floorMod(at, size);
                case MIRROR -> Math.min(Math.floorMod(at, 2 * size), Math.floorMod(-1 - at, 2 * size));
                case CLAMP -> Math.clamp(at, 0, size - 1);
            };
        }
    }

    private final String name;
    private final Supplier<byte[]> encoded;
    private volatile @Nullable Frame decoded;
    private volatile @Nullable BadInputException failure;

    /** {@code name} identifies the texture in error messages. */
    public Texture(String name, Supplier<byte[]> encoded) {
        this.name = name;
        this.encoded = encoded;
    }

    /** Throws {@link BadInputException} if the image cannot be decoded. */
    public void require() {
        load();
        if (failure != null) throw failure;
    }

    /** The nearest pixel's colour, with (0, 0) at the top left. It is white if the image cannot be decoded. */
    public int sample(double u, double v, Wrap wrapU, Wrap wrapV) {
        if (decoded == null && failure == null) load();
        Frame frame = decoded;
        return frame == null ? 0xffffff : frame.pixel(wrapU.apply(u, frame.width()), wrapV.apply(v, frame.height()));
    }

    private synchronized void load() {
        if (decoded != null || failure != null) return;
        try {
            decoded = decode(encoded.get());
        } catch (BadInputException e) {
            failure = e;
        } catch (IOException | RuntimeException e) {
            failure = unreadable("is damaged (" + e.getMessage() + ")");
        }
    }

    private Frame decode(byte[] bytes) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) throw unreadable("is in " + formatOf(bytes));
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, true, true);
                int side = Math.max(reader.getWidth(0), reader.getHeight(0));
                if (side > MAX_SIDE) throw unreadable("has a side of " + side + " pixels, over " + MAX_SIDE);
                int stride = Math.ceilDiv(side, MAX_DECODED_SIDE);
                ImageReadParam subsampling = reader.getDefaultReadParam();
                subsampling.setSourceSubsampling(stride, stride, 0, 0);
                return toFrame(reader.read(0, subsampling));
            } finally {
                reader.dispose();
            }
        }
    }

    private static Frame toFrame(BufferedImage image) {
        var frame = new Frame(image.getWidth(), image.getHeight());
        // getRGB treats grey images as linear and would brighten them, so their samples are read directly.
        boolean grey = image.getColorModel().getNumColorComponents() == 1;
        int excessBits = Math.max(0, image.getColorModel().getComponentSize(0) - 8);
        int[] line = new int[frame.width()];
        for (int y = 0; y < frame.height(); y++) {
            if (grey) {
                image.getRaster().getSamples(0, y, line.length, 1, 0, line);
            } else {
                image.getRGB(0, y, line.length, 1, line, 0, line.length);
            }
            for (int x = 0; x < line.length; x++) {
                frame.setPixel(x, y, grey ? (line[x] >> excessBits) * 0x010101 : line[x]);
            }
        }
        return frame;
    }

    private static String formatOf(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 12), StandardCharsets.ISO_8859_1);
        if (start.startsWith("sB")) return "the Basis Universal format";
        if (start.contains("KTX")) return "the KTX format";
        if (start.startsWith("DDS")) return "the DDS format";
        return start.endsWith("WEBP") ? "the WebP format" : "an unknown format";
    }

    private BadInputException unreadable(String reason) {
        return new BadInputException(name + " " + reason
                + "; use a copy of the scene with PNG or JPEG textures, or do without the rgb sensor");
    }
}
