package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.EnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.scene.Frame;
import dev.canter.policy.Policy;
import dev.canter.reporting.live.ScalarLog;
import dev.canter.reporting.video.GifPreview;
import dev.canter.reporting.video.Mp4File;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.workers.EnvSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Plays and records the first episodes of an evaluation, in a row of its own in this process. These episodes count
 * towards the score like any other. If a video cannot be written, the user is told and the evaluation continues.
 */
final class EvalVideoRecorder implements AutoCloseable {
    private final EvalConfig config;
    private final EvaluationFolders folders;
    private final Path videos;
    private final VectorEnv env;

    EvalVideoRecorder(EvalConfig config, EnvSource<?> source, EvaluationFolders folders) {
        this.config = config;
        this.folders = folders;
        videos = config.videoDir().equals(RunConfig.AUTO) ? folders.videos() : Path.of(config.videoDir());
        env = createDrawableEnv(source, 1);
    }

    /** Throws {@link BadInputException} if the environment cannot be drawn. */
    static VectorEnv createDrawableEnv(EnvSource<?> source, int rows) {
        VectorEnv env = source.create(0, rows);
        if (env.visible(0).isPresent()) return env;
        env.close();
        throw new BadInputException(source.id() + " cannot be drawn, so it has no window and no video;"
                + " implement Drawable or Paintable in its Env, override visible() in its VectorEnv,"
                + " or evaluate it without video");
    }

    /** Takes the first {@code eval.video_episodes} episodes from the queue. No other thread may have taken any. */
    void record(Policy policy, long step, EpisodeQueue queue, Consumer<String> notes) {
        String stem = EpisodeQueue.fileStem(step, queue.seed(), queue.sampled(), config.engine());
        boolean toDisk = config.videoTo().contains(EvalConfig.Outlet.DISK);
        var runner = new PlaybackRunner(env, policy, queue.sampled());
        for (int i = 0; i < Math.min(config.videoEpisodes(), queue.count()) && !queue.isCancelled(); i++) {
            long episode = queue.next().orElseThrow();
            Path file = videos.resolve(stem + "-episode-" + episode + ".mp4");
            EnvState state = runner.beginEpisode(0, episode);
            try (Viewfinder view = Viewfinder.of(env).size(config.videoWidth(), config.videoHeight())) {
                var preview = new GifPreview(view.framesPerSecond());
                try (var video = toDisk ? Mp4File.underFreeName(file, view.framesPerSecond()) : null) {
                    do {
                        state = runner.step();
                        Frame frame = view.frame();
                        if (video != null) video.add(frame.width(), frame.height(), frame.rgb());
                        preview.add(frame.width(), frame.height(), frame.rgb());
                    } while (continues(state, episode, queue));
                    if (queue.isCancelled()) return;
                    if (video != null) notes.accept("The video of episode " + episode + " is " + video.finish());
                    writeToTensorBoard(preview, step, episode, notes);
                } catch (IOException e) {
                    notes.accept("Scoring goes on, but " + Mp4Encoder.describeFailure(file, e));
                }
            }
            // If the video failed, the rest of the episode is played without it.
            while (continues(state, episode, queue)) state = runner.step();
            if (!queue.isCancelled()) queue.record(episode, env.spec(), state, 0);
        }
    }

    @Override
    public void close() {
        env.close();
    }

    private boolean continues(EnvState state, long episode, EpisodeQueue queue) {
        return !queue.isCancelled() && EpisodeQueue.isRunning(episode, env.spec(), state, 0);
    }

    private void writeToTensorBoard(GifPreview preview, long step, long episode, Consumer<String> notes) {
        if (folders.tensorboard().isEmpty() || !config.videoTo().contains(EvalConfig.Outlet.TENSORBOARD)) return;
        try (ScalarLog events = ScalarLog.open(folders.tensorboard().get())) {
            events.writeImage(
                    step, "eval_video/episode_" + episode, preview.width(), preview.height(), preview.encode());
        } catch (IOException e) {
            notes.accept("The video did not reach " + folders.tensorboard().get() + ": " + FileErrors.reason(e));
        }
    }
}
