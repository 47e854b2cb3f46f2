package dev.canter.env;

import dev.canter.common.internal.CallTracker;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.env.space.Actions;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The logic of {@link VectorEnv}: it runs the hooks and the checks in order, and refuses calls at the wrong time. */
final class EnvLifecycle {
    private static final StepWatcher NO_WATCHER = new StepWatcher() {};

    final EnvStartup startup;
    private final VectorEnv env;
    private final EnvState state;
    private final StepTimings timings;
    private final ActionCheck actionCheck;
    private final StepCheck stepCheck;
    private final RowResetter resetter;
    private final RowCodec codec;
    private final IntFunction<Step> results;
    private final long timeLimit;
    private StepWatcher watcher = NO_WATCHER;

    private boolean autoReset = true;
    private boolean initialized;
    private boolean closed;
    private boolean rowsMayAwaitReset;

    /** Set before the simulator changes and cleared afterwards, so that any exception in between leaves it set. */
    private boolean faulted;

    private boolean inCall;

    EnvLifecycle(VectorEnv env, EnvState state, StepTimings timings) {
        this.env = env;
        this.state = state;
        this.timings = timings;
        ObservationCheck observationCheck = new ObservationCheck(state);
        actionCheck = new ActionCheck(state);
        stepCheck = new StepCheck(state, observationCheck);
        resetter = new RowResetter(env, state, observationCheck, timings);
        codec = new RowCodec(env, state);
        results = env::result;
        startup = new EnvStartup(env);
        timeLimit = state.spec.maxEpisodeSteps() == 0 ? Long.MAX_VALUE : state.spec.maxEpisodeSteps();
    }

    /** Runs a call under the thread's {@link CallTracker}, so that a hang in it can be detected. */
    <T> T tracked(Call call, Supplier<T> work) {
        Call outer = enter(call);
        try {
            T result = work.get();
            if (call != Call.CLOSE) state.tracker.throwIfCancelled();
            return result;
        } finally {
            leave(outer);
        }
    }

    /** Like {@link #tracked}, for a call that changes the state. Returns the state. */
    EnvState change(Call call, Runnable work) {
        return tracked(call, () -> {
            work.run();
            return state;
        });
    }

    private @Nullable Call enter(Call call) {
        CallTracker tracker = CallTracker.current();
        if (call != Call.CLOSE) tracker.throwIfCancelled();
        state.tracker = tracker;
        inCall = true;
        return tracker.enter(call, state.shard.firstRow(), state.rows.length, state.stepCounter);
    }

    private void leave(@Nullable Call outer) {
        inCall = false;
        state.tracker.leave(outer);
    }

    /** Does what {@link #tracked} does by itself, so as to allocate no lambda. */
    void step(Actions actions) {
        Call outer = enter(Call.STEP);
        try {
            requireHealthy();
            if (rowsMayAwaitReset) resetter.requireNoneEnded();
            boolean succeeded = false;
            try {
                runStep(actions);
                succeeded = true;
            } catch (EnvException e) {
                throw e.withNote(watcher.onFailure(e, actions, state));
            } finally {
                env.endStep(succeeded);
            }
            watcher.afterStep();
            state.tracker.throwIfCancelled();
        } finally {
            leave(outer);
        }
    }

    private void runStep(Actions actions) {
        timings.beginStep();
        Actions checked = actionCheck.checkAndCopy(actions);
        if (!initialized) {
            start();
            state.track(Call.STEP);
            timings.beginStep();
        }
        watcher.beforeStep(checked);
        timings.lap(StepPhase.CHECK_ACTIONS);

        simulate(checked);
        watcher.afterUpdate(state);
        stepCheck.run(timeLimit, watcher);
        timings.lap(StepPhase.UPDATE_STATE);

        int ended = 0;
        for (RowState row : state.rows) {
            if (row.countStep(timeLimit)) ended++;
        }
        state.stepCounter++;
        timings.lap(StepPhase.ADVANCE);

        rowsMayAwaitReset = ended > 0 && !autoReset;
        if (ended > 0 && autoReset) resetEnded();
        faulted = false;
        timings.endStep(autoReset ? ended : 0);
    }

    private void simulate(Actions actions) {
        String hook = "applyActions()";
        try {
            env.applyActions(actions);
            timings.lap(StepPhase.APPLY_ACTIONS);

            faulted = true;
            state.hasFinalObservations = false;
            for (RowState row : state.rows) row.clearStep();
            hook = "advance()";
            env.advance();
            env.tap().advanced();
            timings.lap(StepPhase.ADVANCE);

            hook = "updateState()";
            env.updateState(state.observations());
            env.tap().updated(state.observations(), results);
        } catch (Throwable e) {
            throw state.failure(EnvException.NO_ROW, hook, e);
        }
    }

    private void resetEnded() {
        state.keepFinalObservations();
        timings.lap(StepPhase.FINAL_OBSERVATIONS);
        resetter.selectEnded();
        resetter.run(RowEpisode.UNNUMBERED);
    }

    void initialize() {
        requireOpen();
        if (!initialized) start();
    }

    void resetAll() {
        requireOpen();
        if (initialized) {
            resetEveryRow();
        } else {
            start();
        }
    }

    void reset(int[] rows) {
        requireHealthy();
        resetter.select(rows);
        requireInitialized();
        resetSelected(RowEpisode.UNNUMBERED);
    }

    /** Evaluation calls this for every episode, so it avoids the lambda that {@link #tracked} would allocate. */
    void resetToEpisode(int row, long episode) {
        Call outer = enter(Call.START);
        try {
            requireHealthy();
            if (episode < 0) {
                throw new IllegalArgumentException("episodes are numbered from 0, so there is no " + episode);
            }
            resetter.requireRow(row);
            initialize();
            resetter.selectOne(row);
            resetSelected(episode);
            state.tracker.throwIfCancelled();
        } finally {
            leave(outer);
        }
    }

    /** Begins the first episodes of a run, or of a resumed one whose episodes were not saved. */
    private void start() {
        startup.run();
        resetEveryRow();
        initialized = true;
        if (!state.shard.options().staggerStarts()) return;
        int limit = state.spec.maxEpisodeSteps();
        for (RowState row : state.rows) row.steps = row.episode.staggeredStart(limit, state.stepCounter);
    }

    private void resetEveryRow() {
        state.hasFinalObservations = false;
        resetter.selectAll();
        resetSelected(RowEpisode.UNNUMBERED);
    }

    private void resetSelected(long episode) {
        watcher.onIntervention();
        faulted = true;
        resetter.clearSteps();
        resetter.run(episode);
        faulted = false;
    }

    void watch(StepWatcher next) {
        requireOpen();
        if (!watcher.equals(NO_WATCHER)) throw new IllegalStateException("the environment already has a watcher");
        watcher = next;
    }

    void setAutoReset(boolean on) {
        requireOpen();
        autoReset = on;
    }

    void setEpisodeSteps(long[] steps) {
        requireHealthy();
        if (steps.length != state.rows.length || Arrays.stream(steps).anyMatch(count -> count < 0)) {
            throw new IllegalArgumentException("the episode counters must be " + state.rows.length
                    + " numbers, each 0 or more, not " + Arrays.toString(steps));
        }
        initialize();
        watcher.onIntervention();
        for (int row = 0; row < steps.length; row++) state.rows[row].steps = steps[row];
    }

    TrainingState exportState() {
        requireHealthy();
        if (!env.canSaveState()) return new TrainingState(state.stepCounter, List.of());
        initialize();
        state.track(Call.SAVE);
        return new TrainingState(
                state.stepCounter,
                IntStream.range(0, state.rows.length).mapToObj(codec::encode).toList());
    }

    void importState(TrainingState saved) {
        requireOpen();
        if (saved.rows().isEmpty()) {
            startup.run();
            state.stepCounter = saved.stepCounter();
            for (RowState row : state.rows) row.episode.restartStream(saved.stepCounter());
            start();
            return;
        }
        codec.verify(saved.rows());
        // A simulator may set itself up in its first reset, for instance by keeping its random stream.
        initialize();
        watcher.onIntervention();
        faulted = true;
        state.stepCounter = saved.stepCounter();
        state.hasFinalObservations = false;
        state.resetInfo.clear();
        state.track(Call.LOAD);
        for (int row = 0; row < state.rows.length; row++) {
            codec.decode(row, saved.rows().get(row));
        }
        rowsMayAwaitReset = true;
        faulted = false;
    }

    void close() {
        // Releasing a simulator while another thread hangs inside it could crash the process.
        if (closed || (inCall && CallTracker.current().isCancelled())) return;
        closed = true;
        change(Call.CLOSE, this::release);
    }

    private void release() {
        try (startup) {
            watcher.beforeClose();
            env.release();
        } catch (Throwable e) {
            throw state.failure(EnvException.NO_ROW, "release()", e);
        }
    }

    void requireInitialized() {
        requireOpen();
        if (!initialized) throw new IllegalStateException("no episode has begun; call initialize() or reset() first");
    }

    private void requireHealthy() {
        requireOpen();
        if (faulted) throw new IllegalStateException("the environment failed earlier; call reset() on all its rows");
    }

    private void requireOpen() {
        if (closed) throw new IllegalStateException("the environment is closed");
    }
}
