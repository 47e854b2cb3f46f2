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
 * Plays an evaluation's first episodes before a camera, in a row of its own in this process. They count towards the
 * score, which is the same wherever an episode is played. A video that cannot be written costs only a remark.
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
        env = openVisible(source, 1);
    }

    /** Throws {@link BadInputException} if the environment cannot be drawn. */
    static VectorEnv openVisible(EnvSource<?> source, int rows) {
        VectorEnv env = source.create(0, rows);
        if (env.visible(0).isPresent()) return env;
        env.close();
        throw new BadInputException(source.id() + " cannot be drawn, so it has no window and no video;"
                + " implement Drawable or Paintable in its Env, override visible() in its VectorEnv,"
                + " or evaluate it without video");
    }

    void film(Policy policy, long step, EpisodeQueue queue, Consumer<String> notes) {
        String label = EpisodeQueue.label(step, queue.seed(), queue.sampled(), config.engine());
        boolean toDisk = config.videoTo().contains(EvalConfig.Outlet.DISK);
        var pilot = new PlaybackRunner(env, policy, queue.sampled());
        for (int i = 0; i < Math.min(config.videoEpisodes(), queue.count()) && !queue.isAbandoned(); i++) {
            long episode = queue.next().orElseThrow();
            Path file = videos.resolve(label + "-episode-" + episode + ".mp4");
            EnvState state = pilot.begin(0, episode);
            try (Viewfinder view = Viewfinder.of(env).size(config.videoWidth(), config.videoHeight())) {
                var preview = new GifPreview(view.framesPerSecond());
                try (var video = toDisk ? Mp4File.underFreeName(file, view.framesPerSecond()) : null) {
                    do {
                        state = pilot.step();
                        Frame frame = view.frame();
                        if (video != null) video.add(frame.width(), frame.height(), frame.rgb());
                        preview.add(frame.width(), frame.height(), frame.rgb());
                    } while (goesOn(state, episode, queue));
                    if (queue.isAbandoned()) return;
                    if (video != null) notes.accept("The video of episode " + episode + " is " + video.finish());
                    show(preview, step, episode, notes);
                } catch (IOException e) {
                    notes.accept("Scoring goes on, but " + Mp4Encoder.complaint(file, e));
                }
            }
            while (goesOn(state, episode, queue)) state = pilot.step();
            if (!queue.isAbandoned()) queue.end(episode, env.spec(), state, 0);
        }
    }

    @Override
    public void close() {
        env.close();
    }

    private boolean goesOn(EnvState state, long episode, EpisodeQueue queue) {
        return !queue.isAbandoned() && EpisodeQueue.isRunning(episode, env.spec(), state, 0);
    }

    private void show(GifPreview preview, long step, long episode, Consumer<String> notes) {
        if (folders.tensorboard().isEmpty() || !config.videoTo().contains(EvalConfig.Outlet.TENSORBOARD)) return;
        try (ScalarLog events = ScalarLog.open(folders.tensorboard().get())) {
            events.writeImage(
                    step, "eval_video/episode_" + episode, preview.width(), preview.height(), preview.encode());
        } catch (IOException e) {
            notes.accept("The video did not reach " + folders.tensorboard().get() + ": " + FileErrors.reason(e));
        }
    }
}
