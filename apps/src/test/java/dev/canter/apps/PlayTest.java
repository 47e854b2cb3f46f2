package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jcodec.api.FrameGrab;
import org.jcodec.common.io.NIOUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayTest {
    @TempDir
    static Path run;

    @BeforeAll
    static void train() {
        canter("train", TestRuns.TINY, "num_updates=1", "--run-dir", run).succeeds();
    }

    @Test
    void aRecordingHasTheStepsSizeAndPaceAskedFor() throws Exception {
        Invocation played = canter(
                "play",
                run,
                "--mode",
                " RECORD",
                "--steps",
                5,
                "--size",
                "64x48",
                "--rows",
                4,
                "cam_lookat=[0,0,1]",
                "seed=2");
        Path video = run.resolve("videos/play-step-32.mp4");
        assertThat(played.succeeds().out().strip()).isEqualTo(video.toString());
        try (var channel = NIOUtils.readableChannel(video.toFile())) {
            var track = FrameGrab.createFrameGrab(channel).getVideoTrack().getMeta();
            assertThat(track.getTotalFrames()).isEqualTo(5);
            assertThat(track.getTotalDuration()).isEqualTo(5 * 0.02);
            assertThat(track.getVideoCodecMeta().getSize().getHeight()).isEqualTo(48);
        }
    }

    @Test
    void noneWritesNothing() {
        Path video = run.resolve("none.mp4");
        assertThat(canter("play", run, "--mode", "none", "-o", video).succeeds().out())
                .isEmpty();
        assertThat(video).doesNotExist();
    }

    @Test
    void evalWithVideoPrintsTheSameScores() {
        List<Object> eval =
                List.of("eval", run, "--episodes", 4, "--json", "eval.video_width=32", "eval.video_height=32");
        assertThat(canter(eval, "--video").json()).isEqualTo(canter(eval).json());
        assertThat(run.resolve("videos/step-32-seed-1-greedy-episode-0.mp4")).isNotEmptyFile();
    }

    @Test
    void badOptionsAreRefused() {
        List<Object> record = List.of("play", run, "-o", run.resolve("refused.mp4"));
        canter(record, "--mode", "film").isRefused("auto, interactive, record, none");
        canter(record, "--mode", "interactive").isRefused("writes no video");
        canter(record, "cam_distanse=3").isRefused("Did you mean cam_distance?");
        canter(record, "cam_fov=180").isRefused("cam_fov = 180");
        canter(record, "cam_tracking_env_idx=1").isRefused("below the rows shown");
        canter(record, "--size", "big").isRefused("640x360");
        canter(record, "--size", "0x10").isRefused("width = 0");
        canter(record, "--rows", 0).isRefused("rows = 0");
        canter(record, "--steps", 0).isRefused("steps = 0");
        canter(record, "--spacing", "NaN").isRefused("spacing = NaN");
        canter(record, "env.id=Pendulum-v1").isRefused("same spaces");
        canter("play", run, "-o", run.resolve("a.gif")).isRefused(".mp4");
        canter("play", run, "-o", run.resolve("config.yaml/a.mp4")).isRefused("cannot write the video");
        assertThat(run).isDirectoryNotContaining("glob:**refused*");
    }

    @Test
    void anEnvironmentThatCannotBeDrawnIsRefusedWithTheRemedy(@TempDir Path other) {
        canter("train", TestRuns.TINY, "env.id=synthetic", "num_updates=1", "--run-dir", other)
                .succeeds();
        canter("play", other).isRefused("cannot be drawn", "implement Drawable");
        canter("eval", other, "--video").isRefused("cannot be drawn");
    }
}
