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

/** The {@link VideoEncoder} service with which playback writes the reporting module's MP4 files. */
public final class Mp4Encoder implements VideoEncoder {
    /** Throws {@link BadInputException} if the file cannot be created. The sink throws {@link UncheckedIOException}. */
    @Override
    public FrameSink open(Path file, int framesPerSecond) {
        try {
            return new Mp4Sink(file, Mp4File.replacingEarlierRecording(file, framesPerSecond));
        } catch (IOException e) {
            throw new BadInputException(describeFailure(file, e) + "; choose another file", e);
        }
    }

    static String describeFailure(Path file, IOException e) {
        return "cannot write the video " + file + ": " + FileErrors.reason(e);
    }

    private record Mp4Sink(Path file, Mp4File video) implements FrameSink {
        @Override
        public void accept(Frame frame) {
            try {
                video.add(frame.width(), frame.height(), frame.rgb());
            } catch (IOException e) {
                throw new UncheckedIOException(describeFailure(file, e), e);
            }
        }

        @Override
        public void finish() {
            try {
                video.finish();
            } catch (IOException e) {
                throw new UncheckedIOException(describeFailure(file, e), e);
            }
        }

        @Override
        public void close() {
            try {
                video.close();
            } catch (IOException e) {
                throw new UncheckedIOException(describeFailure(file, e), e);
            }
        }
    }
}
