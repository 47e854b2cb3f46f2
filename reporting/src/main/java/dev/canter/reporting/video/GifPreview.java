package dev.canter.reporting.video;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Turns the start of a video into a small animated GIF at the same speed. TensorBoard plays no other kind of video. */
public final class GifPreview {
    private static final int MAX_SIDE = 320;
    private static final int MAX_FRAMES_PER_SECOND = 15;
    private static final int MAX_FRAMES = 150;

    private final int stride;
    private final int delayCentiseconds;
    private final List<BufferedImage> frames = new ArrayList<>();
    private long framesSeen;

    public GifPreview(int framesPerSecond) {
        stride = Math.ceilDiv(framesPerSecond, MAX_FRAMES_PER_SECOND);
        delayCentiseconds = Math.round(100f * stride / framesPerSecond);
    }

    /** Takes every frame of the video, and keeps a shrunken copy of some, in which each pixel averages a square. */
    public void add(int width, int height, byte[] rgb) {
        if (framesSeen++ % stride != 0 || frames.size() == MAX_FRAMES) return;
        int shrink = Math.ceilDiv(Math.max(width, height), MAX_SIDE);
        var image = new BufferedImage(
                Math.ceilDiv(width, shrink), Math.ceilDiv(height, shrink), BufferedImage.TYPE_3BYTE_BGR);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int color = 0;
                for (int channel = 0; channel < 3; channel++) {
                    int sum = 0;
                    for (int i = 0; i < shrink * shrink; i++) {
                        int row = Math.min(height - 1, y * shrink + i / shrink);
                        sum += rgb[3 * (row * width + Math.min(width - 1, x * shrink + i % shrink)) + channel] & 0xff;
                    }
                    color = color << 8 | sum / (shrink * shrink);
                }
                image.setRGB(x, y, color);
            }
        }
        frames.add(image);
    }

    public int width() {
        return frames.getFirst().getWidth();
    }

    public int height() {
        return frames.getFirst().getHeight();
    }

    public byte[] encode() throws IOException {
        var bytes = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (int i = 0; i < frames.size(); i++) {
                writer.writeToSequence(new IIOImage(frames.get(i), null, frameMetadata(writer, i == 0)), null);
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }

    private IIOMetadata frameMetadata(ImageWriter writer, boolean first) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frames.getFirst()), null);
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        IIOMetadataNode image = addNode(root, "ImageDescriptor");
        image.setAttribute("imageLeftPosition", "0");
        image.setAttribute("imageTopPosition", "0");
        image.setAttribute("imageWidth", Integer.toString(width()));
        image.setAttribute("imageHeight", Integer.toString(height()));
        image.setAttribute("interlaceFlag", "FALSE");
        IIOMetadataNode control = addNode(root, "GraphicControlExtension");
        control.setAttribute("disposalMethod", "none");
        control.setAttribute("userInputFlag", "FALSE");
        control.setAttribute("transparentColorFlag", "FALSE");
        control.setAttribute("transparentColorIndex", "0");
        control.setAttribute("delayTime", Integer.toString(delayCentiseconds));
        if (first) {
            // This extension makes a GIF loop for ever.
            IIOMetadataNode loop = addNode(addNode(root, "ApplicationExtensions"), "ApplicationExtension");
            loop.setAttribute("applicationID", "NETSCAPE");
            loop.setAttribute("authenticationCode", "2.0");
            loop.setUserObject(new byte[] {1, 0, 0});
        }
        // Replacing the whole tree drops the default palette, so that the encoder computes one for each frame.
        metadata.setFromTree(root.getNodeName(), root);
        return metadata;
    }

    private static IIOMetadataNode addNode(IIOMetadataNode parent, String name) {
        var node = new IIOMetadataNode(name);
        parent.appendChild(node);
        return node;
    }
}
