package dev.canter.policy.learning;

import dev.canter.env.Outcome;
import dev.canter.policy.Samples;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The data of a rollout, indexed by slot. A slot holds one step: its observation and action in {@link Samples}, the
 * reward and outcome that followed, and the advantage and return that are computed from them.
 */
public final class Experience {
    /** The bytes of a slot beyond its sample, including the index arrays of the storage and the updater. */
    private static final int BYTES_PER_SLOT = 68;

    private static final Outcome[] OUTCOMES = Outcome.values();

    private final Samples samples;
    private final float[] rewards;
    private final float[] durations;
    // Ordinals, because threads that store references side by side contend for the garbage collector's card table.
    private final byte[] outcomes;
    private final float[] finalValues;
    private final float[] advantages;
    private final float[] tdErrors;
    private final float[] returns;
    private final float[] weights;
    private final Map<String, float[]> columns = new ConcurrentHashMap<>();
    private double timeUnit = 1;

    public Experience(Samples samples) {
        this.samples = samples;
        int slots = samples.slots();
        rewards = new float[slots];
        durations = new float[slots];
        outcomes = new byte[slots];
        finalValues = new float[slots];
        advantages = new float[slots];
        tdErrors = new float[slots];
        returns = new float[slots];
        weights = new float[slots];
        Arrays.fill(weights, 1);
    }

    /** Allocates slots with room for everything that the PPO update needs under these settings. */
    public static Experience allocate(NetworkSpec network, PpoConfig config, int slots) {
        boolean keepsDistributions = config.useAdaptiveLr() || (config.narrowNoise() && network.hasFreeSpreads());
        return new Experience(new Samples(network, slots, keepsDistributions));
    }

    public static long bytesPerSlot(NetworkSpec network) {
        return Samples.bytesPerSlot(network) + BYTES_PER_SLOT;
    }

    /** Stores the result of the slot's action. The reward is the environment's, before any normalisation. */
    @SuppressWarnings("EnumOrdinal") // never leaves this object
    public void record(int slot, float reward, float duration, Outcome outcome) {
        rewards[slot] = reward;
        durations[slot] = duration;
        outcomes[slot] = (byte) outcome.ordinal();
    }

    public Samples samples() {
        return samples;
    }

    public float reward(int slot) {
        return rewards[slot];
    }

    /** How long the step lasted, in the environment's unit of time. */
    public float duration(int slot) {
        return durations[slot];
    }

    double timeUnit() {
        return timeUnit;
    }

    void timeUnit(double timeUnit) {
        this.timeUnit = timeUnit;
    }

    /** {@code gamma} to the power of the step's duration, counted in the run's unit of time. */
    public double discount(int slot, double gamma) {
        return durations[slot] == timeUnit ? gamma : StrictMath.pow(gamma, durations[slot] / timeUnit);
    }

    public Outcome outcome(int slot) {
        return OUTCOMES[outcomes[slot]];
    }

    /** For a truncated step, the value of the observation that its episode ended on. */
    public float[] finalValues() {
        return finalValues;
    }

    public float[] advantages() {
        return advantages;
    }

    /** The temporal-difference errors: the part of each advantage that is due to the step itself. */
    public float[] tdErrors() {
        return tdErrors;
    }

    /** The targets of the critic: each slot's advantage plus its value. */
    public float[] returns() {
        return returns;
    }

    /** How much each slot counts in the loss; 1 unless a storage says otherwise. */
    public float[] weights() {
        return weights;
    }

    /**
     * Extra data that a trainer collects for a loss, with {@code width} values for each slot from {@code slot * width}
     * on. The first call with a name allocates the column, filled with zeros. Any thread may call this.
     */
    public float[] column(String name, int width) {
        int length = Math.multiplyExact(samples.slots(), width);
        // Looking first keeps the usual call from allocating the lambda.
        float[] column = columns.get(name);
        if (column == null) column = columns.computeIfAbsent(name, _ -> new float[length]);
        if (column.length != length) {
            throw new IllegalArgumentException(
                    "the column " + name + " has width " + column.length / samples.slots() + ", not " + width);
        }
        return column;
    }
}
