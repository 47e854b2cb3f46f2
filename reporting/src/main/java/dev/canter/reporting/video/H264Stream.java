package dev.canter.reporting.video;

import java.nio.ByteBuffer;
import org.jcodec.codecs.h264.H264Encoder;
import org.jcodec.codecs.h264.encode.DumbRateControl;
import org.jcodec.codecs.h264.io.model.SeqParameterSet;
import org.jcodec.codecs.h264.io.model.SliceType;
import org.jcodec.codecs.h264.io.model.VUIParameters;
import org.jcodec.common.VideoEncoder;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Packet;
import org.jcodec.common.model.Picture;
import org.jcodec.common.model.Size;

/** Encodes RGB frames as H.264 with JCodec, in the form that players expect: YUV 4:2:0 in BT.709's limited range. */
final class H264Stream {
    private static final int MACROBLOCK = 16;

    /**
     * Within a key frame JCodec predicts from deblocked pixels, and players from those before deblocking, so colours
     * would drift across the picture. Up to this quantizer the deblocking filter changes nothing.
     */
    private static final int KEY_QUANTIZER = 15;

    private static final int QUANTIZER = 20;
    private static final int SEARCH_PIXELS = 4;
    private static final int KEY_INTERVAL = 25;

    /** The code of BT.709 in H.264, for primaries, transfer and matrix alike. */
    private static final int BT_709 = 1;

    private static final int UNSPECIFIED_FORMAT = 5;

    private final int width;
    private final int height;
    private final int framesPerSecond;
    private final H264Encoder encoder = new LabellingEncoder();
    private final ByteBuffer bytes;
    private long frames;

    H264Stream(int width, int height, int framesPerSecond) {
        this.width = width;
        this.height = height;
        this.framesPerSecond = framesPerSecond;
        encoder.setKeyInterval(KEY_INTERVAL);
        encoder.setMotionSearchRange(SEARCH_PIXELS);
        bytes = ByteBuffer.allocate(3 * padded(width) * padded(height) + 4096);
    }

    /** The size of the video, rounded up to even numbers because 4:2:0 stores colour for squares of 2 x 2 pixels. */
    Size size() {
        return new Size(width + width % 2, height + height % 2);
    }

    /** Converts a frame to YUV. Another thread may be encoding the previous frame meanwhile. */
    Picture convert(int frameWidth, int frameHeight, byte[] rgb) {
        if (frameWidth != width || frameHeight != height || rgb.length != 3 * width * height) {
            throw new IllegalArgumentException("every frame of this video must be " + width + " x " + height + " x 3");
        }
        // JCodec sizes a buffer at one byte for each pixel, which noise overflows, so the picture gets spare rows.
        // JCodec takes only pictures labelled as full range, but encodes whatever values they hold.
        Picture picture = Picture.create(padded(width), 2 * padded(height), ColorSpace.YUV420J);
        for (int y = 0; y < padded(height); y += 2) {
            for (int x = 0; x < padded(width); x += 2) convertSquare(rgb, x, y, picture);
        }
        return picture;
    }

    Packet encode(Picture picture) {
        VideoEncoder.EncodedFrame frame = encoder.encodeFrame(picture, bytes.clear());
        Packet.FrameType type = frame.isKeyFrame() ? Packet.FrameType.KEY : Packet.FrameType.INTER;
        long number = frames++;
        return Packet.createPacket(frame.getData(), number, framesPerSecond, 1, number, type, null);
    }

    /** Converts 2 x 2 pixels. The factors are in 65536ths, and JCodec's bytes are 128 less than the standard's. */
    private void convertSquare(byte[] rgb, int left, int top, Picture picture) {
        int cb = 0;
        int cr = 0;
        for (int corner = 0; corner < 4; corner++) {
            int x = left + (corner & 1);
            int y = top + (corner >> 1);
            int offset = 3 * (Math.min(y, height - 1) * width + Math.min(x, width - 1));
            int red = rgb[offset] & 0xff;
            int green = rgb[offset + 1] & 0xff;
            int blue = rgb[offset + 2] & 0xff;
            int luma = (11966 * red + 40254 * green + 4064 * blue + (1 << 15)) >> 16;
            picture.getPlaneData(0)[y * picture.getWidth() + x] = (byte) (16 + luma - 128);
            cb += -6596 * red - 22188 * green + 28784 * blue;
            cr += 28784 * red - 26145 * green - 2639 * blue;
        }
        int offset = top / 2 * (picture.getWidth() / 2) + left / 2;
        picture.getPlaneData(1)[offset] = (byte) ((cb + (1 << 17)) >> 18);
        picture.getPlaneData(2)[offset] = (byte) ((cr + (1 << 17)) >> 18);
    }

    private static int padded(int pixels) {
        return Math.ceilDiv(pixels, MACROBLOCK) * MACROBLOCK;
    }

    /** Writes the true size, the colour space and the level into the sequence header. */
    private final class LabellingEncoder extends H264Encoder {
        LabellingEncoder() {
            super(new FixedQuantizer());
        }

        @Override
        public SeqParameterSet initSPS(Size paddedSize) {
            SeqParameterSet parameters = super.initSPS(size());
            var display = new VUIParameters();
            display.videoSignalTypePresentFlag = true;
            display.videoFormat = UNSPECIFIED_FORMAT;
            display.colourDescriptionPresentFlag = true;
            display.colourPrimaries = BT_709;
            display.transferCharacteristics = BT_709;
            display.matrixCoefficients = BT_709;
            parameters.vuiParams = display;
            // Constrained baseline, which every browser takes. JCodec's level 4 ends at 1080 lines, 30 times a second.
            parameters.constraintSet0Flag = true;
            parameters.constraintSet1Flag = true;
            long blocks = (long) padded(width) * padded(height) / (MACROBLOCK * MACROBLOCK);
            if (blocks > 8192 || blocks * framesPerSecond > 245_760) parameters.levelIdc = 52;
            return parameters;
        }
    }

    /** Keeps the quality constant. Only a block that would be larger than its raw pixels gets a coarser quantizer. */
    private final class FixedQuantizer extends DumbRateControl {
        @Override
        public int startPicture(Size size, int maxBytes, SliceType type) {
            super.startPicture(size(), padded(width) * padded(height) * 3 / 2, type);
            return type == SliceType.I ? KEY_QUANTIZER : QUANTIZER;
        }
    }
}
