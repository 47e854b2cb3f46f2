package dev.canter.reporting.video;

import dev.canter.common.files.Draft;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jcodec.common.Codec;
import org.jcodec.common.MuxerTrack;
import org.jcodec.common.VideoCodecMeta;
import org.jcodec.common.io.FileChannelWrapper;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Picture;
import org.jcodec.containers.mp4.boxes.FileTypeBox;
import org.jcodec.containers.mp4.muxer.MP4Muxer;
import org.jspecify.annotations.Nullable;

/**
 * Writes an H.264 video, which appears under its name only when {@link #finish} succeeds. One frame is encoded on
 * another thread while the caller draws the next. An odd width or height grows by a pixel.
 */
public final class Mp4File implements Closeable {
    /** An extra brand in the MP4 header, which marks a video that a later recording may replace. Players ignore it. */
    private static final String RECORDING_BRAND = "cntr";

    private static final Replaceable EARLIER_RECORDING = Replaceable.startingWith(".{4}ftyp.{24}" + RECORDING_BRAND);

    private final Path file;
    private final boolean replaces;
    private final Draft draft;
    private final int framesPerSecond;
    private final FileChannel channel;
    private final MP4Muxer muxer;
    private final ExecutorService encoderThread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("canter-video").daemon().factory());
    private CompletableFuture<Void> encoding = CompletableFuture.allOf();
    private @Nullable Track track;

    private record Track(H264Stream stream, MuxerTrack packets) {}

    /** Starts a video that may replace one that this method made, but no other file. */
    public static Mp4File replacingEarlierRecording(Path file, int framesPerSecond) throws IOException {
        OutputFiles.requireReplaceable(file, EARLIER_RECORDING);
        return new Mp4File(file, true, framesPerSecond);
    }

    /** Starts a video whose name gets a number added if it is taken. No later recording will replace it. */
    public static Mp4File underFreeName(Path file, int framesPerSecond) throws IOException {
        return new Mp4File(file, false, framesPerSecond);
    }

    private Mp4File(Path file, boolean replaces, int framesPerSecond) throws IOException {
        if (framesPerSecond < 1) throw new IllegalArgumentException("a video needs at least 1 frame a second");
        this.file = file;
        this.replaces = replaces;
        this.framesPerSecond = framesPerSecond;
        draft = new Draft(file);
        channel = draft.open();
        draft.path().toFile().deleteOnExit();
        List<String> brands = new ArrayList<>(List.of("isom", "iso2", "avc1", "mp41"));
        if (replaces) brands.add(RECORDING_BRAND);
        try {
            muxer = new MP4Muxer(new FileChannelWrapper(channel), FileTypeBox.createFileTypeBox("isom", 512, brands));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Adds a frame, which must have the size of the first. The caller may reuse {@code rgb} afterwards. */
    public void add(int width, int height, byte[] rgb) throws IOException {
        if (track == null) {
            var stream = new H264Stream(width, height, framesPerSecond);
            track = new Track(
                    stream,
                    muxer.addVideoTrack(
                            Codec.H264, VideoCodecMeta.createSimpleVideoCodecMeta(stream.size(), ColorSpace.YUV420)));
        }
        Track current = track;
        Picture picture = current.stream.convert(width, height, rgb);
        awaitEncoding();
        encoding = CompletableFuture.runAsync(
                () -> {
                    try {
                        current.packets.addFrame(current.stream.encode(picture));
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                encoderThread);
    }

    /** Completes the file, renames it to its final name, and returns that name. */
    public Path finish() throws IOException {
        if (track == null) throw new IllegalStateException("a video needs at least one frame");
        awaitEncoding();
        muxer.finish();
        channel.force(true);
        channel.close();
        if (!replaces) return draft.publishUnderFreeName();
        draft.publish(EARLIER_RECORDING);
        return file;
    }

    @Override
    public void close() throws IOException {
        encoderThread.close();
        try {
            channel.close();
        } finally {
            draft.close();
        }
    }

    private void awaitEncoding() throws IOException {
        try {
            encoding.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException cause) throw cause;
            throw e;
        }
    }
}
