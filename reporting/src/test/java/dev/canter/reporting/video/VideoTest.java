package dev.canter.reporting.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import org.jcodec.api.FrameGrab;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.model.Picture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VideoTest {
    @TempDir
    Path folder;

    @Test
    void anOddSizeGrowsAndTheRateAndColoursAreKept() throws Exception {
        Path file = folder.resolve("new/orange.mp4");
        write(file, 33, 17, 30, i -> new int[] {255, 128, 0}[i % 3]);

        try (var channel = NIOUtils.readableChannel(file.toFile())) {
            FrameGrab grab = FrameGrab.createFrameGrab(channel);
            assertThat(grab.getVideoTrack().getMeta().getTotalFrames()).isEqualTo(30);
            assertThat(grab.getVideoTrack().getMeta().getTotalDuration()).isEqualTo(30 / 125.0);
            Picture last = grab.seekToFramePrecise(29).getNativeFrame();
            assertThat(List.of(last.getCroppedWidth(), last.getCroppedHeight())).containsExactly(34, 18);
            double luma = 0.2126 * 255 + 0.7152 * 128;
            double[] expected = {
                16 + 219 * luma / 255, 128 - 224 * luma / 255 / 1.8556, 128 + 224 * (255 - luma) / 255 / 1.5748
            };
            assertThat(IntStream.range(0, 3)
                            .mapToDouble(plane -> 128 + last.getPlaneData(plane)[0])
                            .toArray())
                    .containsExactly(expected, within(1.5));
        }
    }

    @Test
    void greysStayTrueAcrossAWidePicture() throws Exception {
        int width = 640;
        IntUnaryOperator grey = pixel -> 100 + pixel % width / 8 + 6 * ((pixel % width / 11 + pixel / width / 7) % 2);
        Path file = folder.resolve("wide.mp4");
        write(file, width, 256, 1, i -> grey.applyAsInt(i / 3));

        byte[] luma = FrameGrab.getFrameFromFile(file.toFile(), 0).getPlaneData(0);
        assertThat(IntStream.range(0, width * 256)
                        .mapToDouble(i -> Math.abs(128 + luma[i] - 16 - grey.applyAsInt(i) * 219 / 255.0))
                        .average()
                        .orElseThrow())
                .isLessThan(0.8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 64})
    void noiseFitsAtAnySize(int side) throws Exception {
        var random = new Random(side);
        Path file = folder.resolve("noise.mp4");
        write(file, side, side, 4, _ -> random.nextBoolean() ? 255 : 0);
        assertThat(FrameGrab.getFrameFromFile(file.toFile(), 3).getCroppedWidth())
                .isEqualTo(side + side % 2);
    }

    @Test
    void anUnfinishedVideoLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = folder.resolve("kept.mp4");
        write(file, 2, 2, 1, _ -> 0);
        byte[] old = Files.readAllBytes(file);
        try (var video = Mp4File.replacingEarlierRecording(file, 10)) {
            video.add(2, 2, new byte[12]);
            assertThatThrownBy(() -> video.add(4, 1, new byte[12])).hasMessageContaining("2 x 2");
        }
        assertThat(file).hasBinaryContent(old);
        assertThat(folder.toFile().list()).containsExactly("kept.mp4");
    }

    @Test
    void aRecordingReplacesOnlyAnEarlierRecording() throws IOException {
        Path recording = folder.resolve("recording.mp4");
        write(recording, 2, 2, 1, _ -> 0);
        long oneFrame = Files.size(recording);
        write(recording, 2, 2, 9, _ -> 0);
        assertThat(Files.size(recording)).isGreaterThan(oneFrame);

        Path kept;
        try (var video = Mp4File.underFreeName(recording, 10)) {
            video.add(2, 2, new byte[12]);
            kept = video.finish();
        }
        assertThat(kept).hasFileName("recording-2.mp4");
        for (Path other : List.of(kept, Files.writeString(folder.resolve("holiday.mp4"), "mine"))) {
            assertThatThrownBy(() -> write(other, 2, 2, 1, _ -> 0)).hasMessageContaining("it is there");
        }
    }

    @Test
    void aPreviewIsSmallBoundedAndInRealTime() throws IOException {
        var preview = new GifPreview(50);
        byte[] rgb = new byte[3 * 640 * 4];
        for (int i = 0; i < 1000; i++) {
            Arrays.fill(rgb, (byte) (i / 4));
            preview.add(640, 4, rgb);
        }
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(preview.encode())));

        assertThat(reader.getNumImages(true)).isEqualTo(150);
        assertThat(reader.read(7).getWidth()).isEqualTo(320);
        assertThat(reader.read(7).getRGB(5, 1)).isEqualTo(0xff070707);
        var tree = (IIOMetadataNode) reader.getImageMetadata(7).getAsTree("javax_imageio_gif_image_1.0");
        var control = (IIOMetadataNode)
                tree.getElementsByTagName("GraphicControlExtension").item(0);
        assertThat(control.getAttribute("delayTime")).isEqualTo("8");
    }

    private static void write(Path file, int width, int height, int frames, IntUnaryOperator values)
            throws IOException {
        try (var video = Mp4File.replacingEarlierRecording(file, 125)) {
            byte[] rgb = new byte[3 * width * height];
            for (int frame = 0; frame < frames; frame++) {
                for (int i = 0; i < rgb.length; i++) rgb[i] = (byte) values.applyAsInt(i);
                video.add(width, height, rgb);
            }
            video.finish();
        }
    }
}
