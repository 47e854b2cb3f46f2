package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.Redactor;
import dev.canter.common.validation.Problems;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.Outcome;
import dev.canter.env.VectorEnv;
import dev.canter.env.play.FrameHook;
import dev.canter.env.play.PlayMode;
import dev.canter.env.play.PlayPlan;
import dev.canter.env.play.Playback;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.scene.Camera;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.scoring.EvalRequest;
import dev.canter.trainer.scoring.EvalSetup;
import dev.canter.trainer.scoring.PlaybackRunner;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvCatalog;
import dev.canter.trainer.workers.EnvWarnings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Shows a trained policy in a window, or records it. The environments run in this process, and play the episodes that
 * an evaluation would score, from number 0 on. Each option changes this object and returns it.
 *
 * <pre>{@code
 * Play.of(Path.of("runs/walk")).mode(PlayMode.RECORD).rows(4).set("cam_azimuth", 45).run();
 * }</pre>
 */
public final class Play {
    /** The number of steps in a recording, unless {@link #steps} is called. */
    public static final int RECORDED_STEPS = 200;

    private static final int MAX_ROWS = 1024;
    private static final String CAMERA_PREFIX = "cam_";

    private EvalRequest request;
    private PlayMode mode = PlayMode.AUTO;
    private int rows = 1;
    private Optional<Path> output = Optional.empty();
    private OptionalLong steps = OptionalLong.empty();
    private Consumer<Viewfinder> viewOptions = _ -> {};
    private FrameHook hook = (_, _) -> null;

    private Play(EvalRequest request) {
        this.request = request;
    }

    /** Plays a checkpoint file, or the latest checkpoint of a run folder or a checkpoint folder. */
    public static Play of(Path runOrCheckpoint) {
        return new Play(EvalRequest.of(runOrCheckpoint));
    }

    /** Plays in environments from {@code supplier}, instead of the environment that the checkpoint names. */
    public Play in(Supplier<? extends Env> supplier) {
        return in(EnvFactory.of(EnvCatalog.SUPPLIED, supplier));
    }

    /** Plays in environments from {@code factory}, instead of the environment that the checkpoint names. */
    public Play in(EnvFactory<?> factory) {
        request = request.withFactory(factory);
        return set("env.id", factory.name());
    }

    public Play mode(PlayMode mode) {
        this.mode = mode;
        return this;
    }

    /**
     * Sets the file to record to, which makes {@link PlayMode#AUTO} record. An earlier recording is replaced, but any
     * other existing file is refused. By default a new file in the run's {@code videos} folder is used.
     */
    public Play output(Path file) {
        output = Optional.of(file);
        return this;
    }

    /** Sets how many environments are shown, in a grid. The default is one. */
    public Play rows(int count) {
        Problems.check(count >= 1 && count <= MAX_ROWS, "rows", count, "from 1 to " + MAX_ROWS);
        rows = count;
        return this;
    }

    /** Sets how many steps are played. By default a window plays until it is closed. */
    public Play steps(long count) {
        new Problems().atLeast("steps", count, 1).throwIfAny();
        steps = OptionalLong.of(count);
        return this;
    }

    /** Whether actions are sampled, as in training. By default the most likely action is taken. */
    public Play sample(boolean sample) {
        return set("eval.sample", sample);
    }

    /** Calls {@code options} once the environment is built, to set the picture's size, the spacing or overlays. */
    public Play view(Consumer<Viewfinder> options) {
        viewOptions = viewOptions.andThen(options);
        return this;
    }

    public Play onFrame(FrameHook hook) {
        this.hook = hook;
        return this;
    }

    /** Sets a key of the {@link Camera}, or any key that an {@link Evaluation} accepts. */
    public Play set(String key, Object value) {
        return with(Settings.empty().with("the playback", Map.of(key, value)));
    }

    public Play with(Settings more) {
        request = request.withSettings(more);
        return this;
    }

    /** Receives messages for the user. By default they are discarded. */
    public Play notes(Consumer<String> sink) {
        request = request.withNotes(sink);
        return this;
    }

    /**
     * Plays, and returns the video if one was written.
     *
     * @throws BadInputException if a setting cannot be used, the environment cannot be drawn, or a window has no
     *     display
     */
    public Optional<Path> run() {
        try (var _ = SimulatorWatch.open(request.notes())) {
            return Redactor.redactingFailures(this::checkAndPlay);
        }
    }

    private Optional<Path> checkAndPlay() {
        Map<String, Object> camera = cameraKeys();
        EvalSetup setup = request.withoutKeys(camera.keySet()).open();
        if (output.isPresent() && mode == PlayMode.INTERACTIVE) {
            throw new BadInputException("a window writes no video; leave out the output file, or use the mode record");
        }
        if (mode == PlayMode.NONE) return Optional.empty();

        SimulatorWatch.setTimeouts(setup.config().env());
        // Drawing is part of the same call, since a simulator may be bound to the thread that built it.
        return SimulatorWatch.call(() -> buildAndPlay(setup, camera));
    }

    private Optional<Path> buildAndPlay(EvalSetup setup, Map<String, Object> camera) {
        try (VectorEnv env = setup.createDrawableEnv(rows);
                Viewfinder view = Viewfinder.of(env).camera(camera)) {
            new EnvWarnings(request.notes()).collect(env.diagnostics());
            viewOptions.accept(view);
            boolean sampled = setup.config().eval().sample();
            return setup.withPolicy(
                    env.spec(), policy -> play(playback(view, setup), new PlaybackRunner(env, policy, sampled), env));
        }
    }

    private Map<String, Object> cameraKeys() {
        Settings settings = request.settings();
        Map<String, Object> keys = new HashMap<>();
        for (String key : settings.keys()) {
            if (key.startsWith(CAMERA_PREFIX)) keys.put(key, settings.text(key).orElse(""));
        }
        Camera _ = Camera.DEFAULT.with(keys); // refuses a bad key or value before anything is built
        return keys;
    }

    private Playback playback(Viewfinder view, EvalSetup setup) {
        long step = setup.trainingSteps();
        Path defaultFile = OutputFiles.freeName(setup.folders().videos().resolve("play-step-" + step + ".mp4"));
        Playback playback = Playback.of(view)
                .mode(output.isPresent() ? PlayMode.RECORD : mode)
                .output(output.orElse(defaultFile))
                .title("Canter: " + setup.config().env().id() + " at step " + step)
                .onFrame(hook)
                .warnings(request.notes());
        if (playback.resolvedMode() == PlayMode.RECORD) playback.steps(RECORDED_STEPS);
        steps.ifPresent(playback::steps);
        PlayPlan plan = playback.plan();
        request.notes()
                .accept(
                        plan.recordVideo()
                                ? "Recording " + plan.steps().orElseThrow() + " steps"
                                : "Drag to orbit, scroll to zoom, space to pause, Esc to close");
        return playback;
    }

    private Optional<Path> play(Playback playback, PlaybackRunner runner, VectorEnv env) {
        var episodes = new AtomicLong();
        return playback.play(
                () -> {
                    for (int row = 0; row < rows; row++) runner.beginEpisode(row, episodes.getAndIncrement());
                    return env.state();
                },
                state -> {
                    for (int row = 0; row < rows; row++) {
                        if (state.outcome(row) != Outcome.RUNNING) runner.beginEpisode(row, episodes.getAndIncrement());
                    }
                    return runner.step();
                });
    }
}
