package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.play.FrameSink;
import dev.canter.env.play.VideoEncoder;
import dev.canter.env.scene.Frame;
import dev.canter.reporting.video.Mp4File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Gives playback the MP4 files of the reporting module. */
public final class Mp4Encoder implements VideoEncoder {
    /** Throws {@link BadInputException} if the file cannot be begun, and its sink {@link UncheckedIOException}. */
    @Override
    public FrameSink open(Path file, int framesPerSecond) {
        try {
            return new Sink(file, Mp4File.replacingEarlierRecording(file, framesPerSecond));
        } catch (IOException e) {
            throw new BadInputException(complaint(file, e) + "; choose another file", e);
        }
    }

    static String complaint(Path file, IOException e) {
        return "cannot write the video " + file + ": " + FileErrors.reason(e);
    }

    private record Sink(Path file, Mp4File video) implements FrameSink {
        @Override
        public void accept(Frame frame) {
            try {
                video.add(frame.width(), frame.height(), frame.rgb());
            } catch (IOException e) {
                throw new UncheckedIOException(complaint(file, e), e);
            }
        }

        @Override
        public void finish() {
            try {
                video.finish();
            } catch (IOException e) {
                throw new UncheckedIOException(complaint(file, e), e);
            }
        }

        @Override
        public void close() {
            try {
                video.close();
            } catch (IOException e) {
                throw new UncheckedIOException(complaint(file, e), e);
            }
        }
    }
}
