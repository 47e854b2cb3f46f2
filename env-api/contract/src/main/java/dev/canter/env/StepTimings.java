package dev.canter.env;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How long the parts of a step took. Reading clocks would slow a fast environment, so only a sample of the steps is
 * timed, and the figures are those of the last timed step. The environment reuses this object.
 */
public final class StepTimings {
    /** About this much stepping lies between two timed steps, so that reading the clocks costs about 0.1%. */
    private static final long SAMPLE_NANOS = 250_000;

    /** The process's CPU clock ticks in milliseconds, so it is read only for steps that take at least this long. */
    private static final long SLOW_NANOS = 1_000_000;

    /** So many slow steps must come in a row, since every environment is slow at first, while its classes load. */
    private static final int SLOW_STEPS = 16;

    private static final int PHASES = StepPhase.values().length;

    /** The most that {@link #write} writes. */
    static final int BYTES = (2 * PHASES + 1) * Long.BYTES + BackendTimings.BYTES;

    /** A holder class, so that only slow environments pay for loading the bean. */
    private static final class ProcessClock {
        static final OperatingSystemMXBean SYSTEM = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    }

    private final long[] wall = new long[PHASES];
    private final long[] cpu = new long[PHASES];
    private final long[] runningWall = new long[PHASES];
    private final long[] runningCpu = new long[PHASES];
    private BackendTimings backend = new BackendTimings();
    private long stepsToSkip;
    private boolean timing;
    private int slowSteps;
    private long lastWall;
    private long lastCpu;
    private int rowsReset;

    StepTimings() {}

    /**
     * The figures by name, in milliseconds. {@code reset_done_count} is exact for the last step, and the other reset
     * figures are 0 when it is. For steps under a millisecond, each CPU figure repeats the wall time.
     */
    public Map<String, Double> asMap() {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put("env_step_total_ms", millis(wall, StepPhase.CHECK_ACTIONS, StepPhase.RESET_CHECK));
        figures.put("action_validate_ms", millis(wall, StepPhase.CHECK_ACTIONS));
        figures.put("apply_action_ms", millis(wall, StepPhase.APPLY_ACTIONS));
        figures.put("apply_action_cpu_ms", millis(cpu, StepPhase.APPLY_ACTIONS));
        figures.put("step_core_ms", millis(wall, StepPhase.ADVANCE));
        figures.put("step_core_cpu_ms", millis(cpu, StepPhase.ADVANCE));
        figures.put("update_state_ms", millis(wall, StepPhase.UPDATE_STATE));
        figures.put("update_state_cpu_ms", millis(cpu, StepPhase.UPDATE_STATE));
        figures.put("reset_done_ms", millis(wall, StepPhase.FINAL_OBSERVATIONS, StepPhase.RESET_CHECK));
        figures.put("reset_done_cpu_ms", millis(cpu, StepPhase.FINAL_OBSERVATIONS, StepPhase.RESET_CHECK));
        figures.put("env_step_other_cpu_ms", millis(cpu, StepPhase.CHECK_ACTIONS));
        figures.put("reset_done_count", (double) rowsReset);
        figures.put("reset_done_terminal_obs_ms", millis(wall, StepPhase.FINAL_OBSERVATIONS));
        figures.put("reset_done_reset_call_ms", millis(wall, StepPhase.RESET_CALL));
        figures.put("reset_done_obs_scatter_ms", millis(wall, StepPhase.RESET_CHECK));
        // A reset writes its info in place, as part of the reset call.
        figures.put("reset_done_info_scatter_ms", 0.0);
        figures.put("reset_done_internal_gap_ms", millis(wall, StepPhase.RESET_BOOKKEEPING));
        backend.asMap().forEach((key, millis) -> figures.put("backend_" + key, millis));
        return Collections.unmodifiableMap(figures);
    }

    void include(BackendTimings timings) {
        backend = timings;
    }

    private double millis(long[] nanos, StepPhase phase) {
        return millis(nanos, phase, phase);
    }

    private double millis(long[] nanos, StepPhase first, StepPhase last) {
        long sum = 0;
        for (int phase = indexOf(first); phase <= indexOf(last) && phase < phasesRun(); phase++) sum += nanos[phase];
        return sum / 1e6;
    }

    private int phasesRun() {
        return rowsReset > 0 ? PHASES : indexOf(StepPhase.FINAL_OBSERVATIONS);
    }

    @SuppressWarnings("EnumOrdinal") // arrays keep a timed step from allocating
    private static int indexOf(StepPhase phase) {
        return phase.ordinal();
    }

    void write(ByteBuffer out) {
        out.putLong(rowsReset);
        for (int phase = 0; phase < PHASES; phase++) out.putLong(wall[phase]).putLong(cpu[phase]);
        backend.write(out);
    }

    void read(ByteBuffer in) {
        rowsReset = (int) in.getLong();
        for (int phase = 0; phase < PHASES; phase++) {
            wall[phase] = in.getLong();
            cpu[phase] = in.getLong();
        }
        backend.read(in);
    }

    void beginStep() {
        timing = --stepsToSkip < 0;
        if (timing) startClocks();
    }

    private void startClocks() {
        Arrays.fill(runningWall, 0);
        Arrays.fill(runningCpu, 0);
        if (slowSteps == SLOW_STEPS) lastCpu = ProcessClock.SYSTEM.getProcessCpuTime();
        lastWall = System.nanoTime();
    }

    /** Adds the time since the last lap to {@code phase}. */
    void lap(StepPhase phase) {
        if (timing) readClocks(indexOf(phase));
    }

    private void readClocks(int phase) {
        long elapsed = System.nanoTime() - lastWall;
        long used = slowSteps == SLOW_STEPS ? ProcessClock.SYSTEM.getProcessCpuTime() - lastCpu : elapsed;
        lastWall += elapsed;
        lastCpu += used;
        runningWall[phase] += elapsed;
        runningCpu[phase] += used;
    }

    void endStep(int resets) {
        rowsReset = resets;
        if (timing) publish();
    }

    /** A step with no reset keeps the old reset figures, to be shown for later untimed steps that do reset. */
    private void publish() {
        timing = false;
        System.arraycopy(runningWall, 0, wall, 0, phasesRun());
        System.arraycopy(runningCpu, 0, cpu, 0, phasesRun());
        long total = 1;
        for (long nanos : runningWall) total += nanos;
        stepsToSkip = SAMPLE_NANOS / total;
        slowSteps = total < SLOW_NANOS ? 0 : Math.min(slowSteps + 1, SLOW_STEPS);
    }
}
