package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Redactor;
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
 * Shows a trained policy in a window, or records it. The rows play the episodes that an evaluation would score, from 0
 * on, in this process. Each option changes this object and returns it.
 *
 * <pre>{@code
 * Play.of(Path.of("runs/walk")).mode(PlayMode.RECORD).rows(4).set("cam_azimuth", 45).run();
 * }</pre>
 */
public final class Play {
    /** The steps of a recording, unless others are asked for. */
    public static final int RECORDED_STEPS = 200;

    private static final int MOST_ROWS = 1024;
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

    /** Of a checkpoint file, or of the latest checkpoint of a run or checkpoint folder. */
    public static Play of(Path runOrCheckpoint) {
        return new Play(EvalRequest.of(runOrCheckpoint));
    }

    /** In environments from {@code supplier}, in place of those that the checkpoint names. */
    public Play in(Supplier<? extends Env> supplier) {
        return in(EnvFactory.of(EnvCatalog.SUPPLIED, supplier));
    }

    public Play in(EnvFactory<?> factory) {
        request = request.in(factory);
        return set("env.id", factory.name());
    }

    public Play mode(PlayMode mode) {
        this.mode = mode;
        return this;
    }

    /**
     * The file to record to, which makes {@link PlayMode#AUTO} record. It may be an earlier recording, but no other
     * existing file. By default it is a new file in the run's videos.
     */
    public Play output(Path file) {
        output = Optional.of(file);
        return this;
    }

    /** How many are shown in a grid; by default one. */
    public Play rows(int count) {
        new Problems()
                .require(count >= 1 && count <= MOST_ROWS, "rows", count, "from 1 to " + MOST_ROWS)
                .throwIfAny();
        rows = count;
        return this;
    }

    /** By default a window plays until it is closed. */
    public Play steps(long count) {
        new Problems().atLeast("steps", count, 1).throwIfAny();
        steps = OptionalLong.of(count);
        return this;
    }

    /** Draws actions as in training; otherwise the most likely are taken. */
    public Play sample(boolean sample) {
        return set("eval.sample", sample);
    }

    /** Sets the size, the spacing or overlays, once the environment is built. */
    public Play view(Consumer<Viewfinder> options) {
        viewOptions = viewOptions.andThen(options);
        return this;
    }

    public Play onFrame(FrameHook hook) {
        this.hook = hook;
        return this;
    }

    /** A key of the {@link Camera}, or one that an {@link Evaluation} takes. */
    public Play set(String key, Object value) {
        return with(Settings.empty().with("the playback", Map.of(key, value)));
    }

    public Play with(Settings more) {
        request = request.with(more);
        return this;
    }

    /** Where remarks go. By default they are dropped. */
    public Play notes(Consumer<String> sink) {
        request = request.notes(sink);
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
        EvalSetup trial = request.without(camera.keySet()).open();
        if (output.isPresent() && mode == PlayMode.INTERACTIVE) {
            throw new BadInputException("a window writes no video; leave out the output file, or use the mode record");
        }
        if (mode == PlayMode.NONE) return Optional.empty();

        SimulatorWatch.setTimeouts(trial.config().env());
        // Drawing goes along, as a simulator may be bound to the thread that built it.
        return SimulatorWatch.call(() -> buildAndPlay(trial, camera));
    }

    private Optional<Path> buildAndPlay(EvalSetup trial, Map<String, Object> camera) {
        try (VectorEnv env = trial.openVisible(rows);
                Viewfinder view = Viewfinder.of(env).camera(camera)) {
            new EnvWarnings(request.notes()).collect(env.diagnostics());
            viewOptions.accept(view);
            return trial.withPolicy(
                    env.spec(),
                    policy -> play(
                            playback(view, trial),
                            new PlaybackRunner(
                                    env, policy, trial.config().eval().sample()),
                            env));
        }
    }

    private Map<String, Object> cameraKeys() {
        Settings settings = request.settings();
        Map<String, Object> keys = new HashMap<>();
        for (String key : settings.keys()) {
            if (key.startsWith(CAMERA_PREFIX)) keys.put(key, settings.text(key).orElse(""));
        }
        Camera _ = Camera.DEFAULT.with(keys);
        return keys;
    }

    private Playback playback(Viewfinder view, EvalSetup trial) {
        long step = trial.trainingSteps();
        Path usual = OutputFiles.freeName(trial.folders().videos().resolve("play-step-" + step + ".mp4"));
        Playback playback = Playback.of(view)
                .mode(output.isPresent() ? PlayMode.RECORD : mode)
                .output(output.orElse(usual))
                .title("Canter: " + trial.config().env().id() + " at step " + step)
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

    private Optional<Path> play(Playback playback, PlaybackRunner pilot, VectorEnv env) {
        var episodes = new AtomicLong();
        return playback.play(
                () -> {
                    for (int row = 0; row < rows; row++) pilot.begin(row, episodes.getAndIncrement());
                    return env.state();
                },
                state -> {
                    for (int row = 0; row < rows; row++) {
                        if (state.outcome(row) != Outcome.RUNNING) pilot.begin(row, episodes.getAndIncrement());
                    }
                    return pilot.step();
                });
    }
}
