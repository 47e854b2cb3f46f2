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

/** The order of things in a {@link VectorEnv}, and which calls are allowed when. */
final class Lifecycle {
    private static final StepWatcher NOBODY = new StepWatcher() {};

    private final VectorEnv env;
    private final EnvState state;
    private final StepTimings timings;
    private final ActionCheck actionCheck;
    private final StepCheck stepCheck;
    private final Resets resets;
    private final RowCodec codec;
    private final EnvStartup preparation;
    private final IntFunction<Step> results;
    private final long limit;
    private StepWatcher watcher = NOBODY;

    private boolean autoReset = true;
    private boolean initialized;
    private boolean closed;
    private boolean rowsMayAwaitReset;

    /** Set while the simulator is being changed, so that whatever is thrown leaves it set. */
    private boolean faulted;

    private boolean inCall;

    Lifecycle(VectorEnv env, EnvState state, StepTimings timings) {
        this.env = env;
        this.state = state;
        this.timings = timings;
        ObservationCheck observationCheck = new ObservationCheck(state);
        actionCheck = new ActionCheck(state);
        stepCheck = new StepCheck(state, observationCheck);
        resets = new Resets(env, state, observationCheck, timings);
        codec = new RowCodec(env, state);
        results = env::result;
        preparation = new EnvStartup(env, state.shard.options().cpuIds());
        limit = state.spec.maxEpisodeSteps() == 0 ? Long.MAX_VALUE : state.spec.maxEpisodeSteps();
    }

    /** Runs any call but a step, so that other threads can see it. */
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

    /** The same for a call that changes the state, which it returns. */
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

    void step(Actions actions) {
        Call outer = enter(Call.STEP);
        try {
            stepAndTellWatcher(actions);
            state.tracker.throwIfCancelled();
        } finally {
            leave(outer);
        }
    }

    private void stepAndTellWatcher(Actions actions) {
        requireHealthy();
        if (rowsMayAwaitReset) resets.requireNoneEnded();
        boolean succeeded = false;
        try {
            runStep(actions);
            succeeded = true;
        } catch (EnvException e) {
            throw e.and(watcher.onFailure(e, actions, state));
        } finally {
            env.endStep(succeeded);
        }
        watcher.afterStep();
    }

    private void runStep(Actions actions) {
        timings.beginStep();
        Actions admitted = actionCheck.admit(actions);
        if (!initialized) {
            start();
            state.track(Call.STEP);
            timings.beginStep();
        }
        watcher.beforeStep(admitted);
        timings.lap(StepPhase.CHECK_ACTIONS);

        simulate(admitted);
        watcher.afterUpdate(state);
        stepCheck.run(limit, watcher);
        timings.lap(StepPhase.UPDATE_STATE);

        int ended = 0;
        for (Row row : state.rows) {
            if (row.countStep(limit)) ended++;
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
            state.forgetFinalObservations();
            for (Row row : state.rows) row.clearStep();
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
        resets.selectEnded();
        resets.run(RowEpisode.UNNUMBERED);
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
        resets.select(rows);
        requireInitialized();
        resetSelected(RowEpisode.UNNUMBERED);
    }

    /** Evaluation calls this for every episode, so it tracks itself and allocates no lambda. */
    void resetToEpisode(int row, long episode) {
        Call outer = enter(Call.START);
        try {
            beginEpisode(row, episode);
            state.tracker.throwIfCancelled();
        } finally {
            leave(outer);
        }
    }

    private void beginEpisode(int row, long episode) {
        requireHealthy();
        if (episode < 0) throw new IllegalArgumentException("episodes are numbered from 0, so there is no " + episode);
        resets.selectOne(row);
        if (!initialized) {
            start();
            resets.selectOne(row);
        }
        resetSelected(episode);
    }

    /** Begins the first episodes of a run, or of a resumed one whose episodes were not saved. */
    private void start() {
        preparation.run(timings);
        resetEveryRow();
        initialized = true;
        if (!state.shard.options().staggerStarts()) return;
        for (Row row : state.rows) row.steps = row.episode.headStart(state.spec.maxEpisodeSteps(), state.stepCounter);
    }

    private void resetEveryRow() {
        state.forgetFinalObservations();
        resets.selectAll();
        resetSelected(RowEpisode.UNNUMBERED);
    }

    private void resetSelected(long episode) {
        watcher.onIntervention();
        faulted = true;
        resets.clearSteps();
        resets.run(episode);
        faulted = false;
    }

    void watch(StepWatcher next) {
        requireOpen();
        if (!watcher.equals(NOBODY)) throw new IllegalStateException("the environment already has a watcher");
        watcher = next;
    }

    Optimization pinning() {
        return preparation.pinning();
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
            preparation.run(timings);
            state.stepCounter = saved.stepCounter();
            for (Row row : state.rows) row.episode.restartStream(saved.stepCounter());
            start();
            return;
        }
        codec.verify(saved.rows());
        // A simulator may set itself up in its first reset, for instance by keeping its random stream.
        initialize();
        watcher.onIntervention();
        faulted = true;
        state.stepCounter = saved.stepCounter();
        state.forgetFinalObservations();
        state.resetInfo.clear();
        state.track(Call.LOAD);
        for (int row = 0; row < state.rows.length; row++) {
            codec.decode(row, saved.rows().get(row));
        }
        rowsMayAwaitReset = true;
        faulted = false;
    }

    void close() {
        // Releasing a simulator under a thread that hangs in it could crash the process.
        if (closed || (inCall && CallTracker.current().isCancelled())) return;
        closed = true;
        var unused = change(Call.CLOSE, this::release);
    }

    private void release() {
        try (preparation) {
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
