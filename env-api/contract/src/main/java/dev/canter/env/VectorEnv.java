package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.env.scene.Visible;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Several environments, called rows, that are stepped together as one {@link Shard}. This class does the validation,
 * time limits, automatic resets, episode totals and random streams. A batched simulator extends it and implements the
 * protected hooks; {@link #of} does so for instances of {@link Env}.
 *
 * <p>Rows count from 0 within the shard. One thread at a time may call it. Any failure of the simulator is thrown as an
 * {@link EnvException}. If the simulator had begun to change by then, only {@link #reset()} or {@link #importState}
 * makes it usable again.
 */
public abstract class VectorEnv implements AutoCloseable {
    final EnvState state;
    private final StepTimings timings = new StepTimings();
    private final EnvLifecycle lifecycle;
    private Tap tap = Tap.NONE;

    @SuppressWarnings("this-escape") // the lifecycle calls no hook before its first use
    protected VectorEnv(EnvSpec spec, Shard shard) {
        state = new EnvState(shard.options().applyTo(spec), shard);
        lifecycle = new EnvLifecycle(this, state, timings);
    }

    /** Asks {@code supplier} for a new instance for every row. All must have the same spec. */
    public static VectorEnv of(Supplier<? extends Env> supplier, Shard shard) {
        return SyncVectorEnv.create(supplier, shard);
    }

    /** The spec, with the time limit that is in force. */
    public final EnvSpec spec() {
        return state.spec;
    }

    public final Shard shard() {
        return state.shard;
    }

    public final int rows() {
        return state.rows.length;
    }

    /** Begins every row's first episode, unless that has happened. The first step does so too. */
    public final EnvState initialize() {
        return lifecycle.change(Call.START, lifecycle::initialize);
    }

    /** The state of an environment that has been initialised. */
    public final EnvState state() {
        lifecycle.requireInitialized();
        return state;
    }

    /** Steps every row, and resets those that ended. Actions that are refused change nothing. */
    public final EnvState step(Actions actions) {
        lifecycle.step(actions);
        return state;
    }

    /** Begins a new episode in every row. */
    public final EnvState reset() {
        return lifecycle.change(Call.START, lifecycle::resetAll);
    }

    /** Begins a new episode in these distinct rows of an initialised environment, and leaves the others alone. */
    public final EnvState reset(int... rows) {
        return lifecycle.change(Call.RESET, () -> lifecycle.reset(rows));
    }

    /** Begins an episode that depends only on the seed and its number, whichever row plays it and whenever. */
    public final EnvState resetToEpisode(int row, long episode) {
        lifecycle.resetToEpisode(row, episode);
        return state;
    }

    /** On by default. While off, a row that ends keeps its last observation and must be reset before the next step. */
    public final void setAutoReset(boolean on) {
        lifecycle.setAutoReset(on);
    }

    /** How many steps the shard has completed. No reset changes it. */
    public final long stepCounter() {
        return state.stepCounter;
    }

    /** Overwrites every row's {@linkplain EnvState#steps step count}, and so changes when its time limit is reached. */
    public final void setEpisodeSteps(long... steps) {
        lifecycle.change(Call.START, () -> lifecycle.setEpisodeSteps(steps));
    }

    /** Whether rows can be saved in mid-episode. If so, also override {@link #saveRow} and {@link #loadRow}. */
    public boolean canSaveState() {
        return false;
    }

    public final TrainingState exportState() {
        return lifecycle.tracked(Call.SAVE, lifecycle::exportState);
    }

    /**
     * Continues from a saved state, bit for bit. The last step's reward and ending are not part of it. A state with no
     * rows restores the step counter and begins episodes that the run has not played.
     *
     * @throws BadInputException with nothing changed, if the rows are damaged or do not fit
     */
    public final EnvState importState(TrainingState saved) {
        return lifecycle.change(Call.LOAD, () -> lifecycle.importState(saved));
    }

    /** A live view of a row for playback and video. Empty unless overridden, or each row is a {@link Visible}. */
    public Optional<Visible> visible(int row) {
        return Optional.empty();
    }

    public final StepTimings timings() {
        return timings;
    }

    /** Facts for the manifest of a run: strings, numbers, booleans, and lists and maps of them. */
    public final Map<String, Object> diagnostics() {
        return lifecycle.tracked(Call.DIAGNOSTICS, () -> EnvDiagnostics.of(this, lifecycle.startup.pinning()));
    }

    /** Calls {@code watcher} during all later steps. An environment has at most one. */
    public final void watch(StepWatcher watcher) {
        lifecycle.watch(watcher);
    }

    /** For tests: lets {@code next} inspect or alter the results of the hooks from now on. */
    public final void setTap(Tap next) {
        tap = next;
    }

    /** Releases the simulator, once however often it is called. */
    @Override
    public final void close() {
        lifecycle.close();
    }

    /** Called once before the first reset, for checks. If it throws, the caller gets that and the next use retries. */
    protected void negotiate() {}

    /** The object in which the simulator keeps timings of its own. It is asked for once. */
    protected BackendTimings backendTimings() {
        return new BackendTimings();
    }

    /**
     * Turns valid actions into controls without moving the simulator, so that a failure here leaves it usable. The
     * actions are a private copy, which stays unchanged until the next step.
     */
    protected abstract void applyActions(Actions actions);

    /** Advances every row by one step. */
    protected abstract void advance();

    /** Writes every row's observation. This hook or {@link #advance} reports rewards and endings to {@link #result}. */
    protected abstract void updateState(Observations out);

    /** Called last in a step, after any automatic reset, and also if the step failed. It must not throw. */
    protected void endStep(boolean succeeded) {}

    /**
     * Begins an {@link #episode} in each of the first {@code count} of {@code rows}, and writes the observations of
     * those rows only. The array is reused: do not change or keep it.
     */
    protected abstract void resetRows(int[] rows, int count, Observations out);

    /** Writes all of a row that its later steps depend on, other than its random stream. */
    protected void saveRow(int row, DataOutput out) throws IOException {
        throw new UnsupportedOperationException("an environment that can save its state must override saveRow");
    }

    /** Reads all that {@link #saveRow} wrote, perhaps in another shard. */
    protected void loadRow(int row, DataInput in) throws IOException {
        throw new UnsupportedOperationException("an environment that can save its state must override loadRow");
    }

    /** Frees what the simulator holds. */
    protected void release() {}

    /** What {@link #diagnostics()} calls the simulator. */
    protected String backendType() {
        return getClass().getName();
    }

    /**
     * The simulator's own part of {@link #diagnostics()}: an {@link Optimization} for each optional feature, and any
     * other facts. If this throws, the diagnostics hold the exception's message instead.
     */
    protected Map<String, Object> probe() {
        return Map.of();
    }

    /** As {@link Env#diagnosticWarnings()}, for all rows. They are the {@code warnings} of {@link #diagnostics()}. */
    protected List<String> diagnosticWarnings() {
        return List.of();
    }

    /** The tap that was last passed to {@link #setTap}. */
    protected final Tap tap() {
        return tap;
    }

    /** Where a row reports its current step. A hook may serve different rows on different threads. */
    protected final Step result(int row) {
        return state.rows[row];
    }

    /** A row's global number and random stream, and during a reset the episode asked for. */
    protected final Episode episode(int row) {
        return state.rows[row].episode;
    }
}
