package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.scene.Frame;
import dev.canter.policy.onnx.Device;
import java.util.List;

/** The {@code eval.*} settings: how a policy is scored. */
public record EvalConfig(
        @Setting(value = "0", doc = "Updates between evaluations during training; 0 is never.")
        int interval,

        @Setting(value = "100", doc = "Episodes in an evaluation, at most those of a dataset; -1 is the whole dataset.")
        int episodes,

        @Setting(value = "1", doc = "How often each episode is played. More than 1 needs a whole dataset.")
        int repeats,

        @Setting(
                value = "reward",
                doc = "The metric that picks the `best` checkpoint. It is taken from the evaluations if there are any,"
                        + " and otherwise from training.")
        String bestMetric,

        @Setting(value = "highest", doc = "Whether the highest or the lowest `eval.best_metric` is the best.")
        Extreme bestIs,

        @Setting(value = "-1", doc = "The seed of the episodes; -1 is the run's.")
        long seed,

        @Setting(value = "false", doc = "Samples actions instead of taking the most likely ones.")
        boolean sample,

        @Setting(value = "java", doc = "What runs the policy in `canter eval`; training always uses `java`.")
        Engine engine,

        @Setting(value = "cpu", doc = "Where the `onnx` engine runs.")
        Device device,

        @Setting(value = "false", doc = "Records the first episodes as MP4 files, and for TensorBoard.")
        boolean video,

        @Setting(value = "1", doc = "How many of the episodes are recorded.")
        int videoEpisodes,

        @Setting(value = "640", doc = "The width of the videos in pixels.")
        int videoWidth,

        @Setting(value = "360", doc = "The height of the videos in pixels.")
        int videoHeight,

        @Setting(value = "auto", doc = "Where the MP4 files go; `auto` is inside the run folder.")
        String videoDir,

        @Setting(value = "[disk, tensorboard]", doc = "Where videos are kept.")
        List<Outlet> videoTo) {

    /** Whether high or low values of a metric are better. */
    public enum Extreme {
        HIGHEST,
        LOWEST
    }

    /** Where a video is written. */
    public enum Outlet {
        DISK,
        TENSORBOARD
    }

    /** What runs a policy. */
    public enum Engine {
        /** Canter's own kernels, as in training. */
        JAVA,
        /** ONNX Runtime, on the file that an export would write. */
        ONNX
    }

    public EvalConfig {
        videoTo = List.copyOf(videoTo);
        String pixels = "from 1 to " + Frame.LARGEST_SIDE;
        new Problems()
                .require(interval >= 0, "eval.interval", interval, "at least 1, or 0 for no evaluation in training")
                .positiveOrUnset("eval.episodes", episodes, "for all of a dataset")
                .atLeast("eval.repeats", repeats, 1)
                .require(
                        !videoDir.isBlank() && videoDir.indexOf(0) < 0,
                        "eval.video_dir",
                        '"' + videoDir + '"',
                        "a folder, or auto")
                .require(!videoTo.isEmpty(), "eval.video_to", videoTo, "disk, tensorboard or both")
                .atLeast("eval.video_episodes", videoEpisodes, 1)
                .require(videoWidth >= 1 && videoWidth <= Frame.LARGEST_SIDE, "eval.video_width", videoWidth, pixels)
                .require(
                        videoHeight >= 1 && videoHeight <= Frame.LARGEST_SIDE, "eval.video_height", videoHeight, pixels)
                .require(
                        !bestMetric.isBlank(),
                        "eval.best_metric",
                        '"' + bestMetric + '"',
                        "reward or an episode metric")
                .require(seed >= -1, "eval.seed", seed, "0 or more, or -1 for the seed of the run")
                .require(
                        !sample || engine == Engine.JAVA,
                        "eval.sample",
                        sample,
                        "false with the onnx engine, as an exported policy is greedy; sample with --engine java")
                .require(
                        device == Device.CPU || engine == Engine.ONNX,
                        "eval.device",
                        "cuda",
                        "cpu with the java engine; set device=cuda for that engine, or add --engine onnx")
                .throwIfAny();
    }
}
