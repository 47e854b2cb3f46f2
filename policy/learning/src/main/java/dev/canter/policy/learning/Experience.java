package dev.canter.policy.learning;

import dev.canter.env.Outcome;
import dev.canter.policy.Samples;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;

/** Slots of {@link Samples}, each with what followed its action and what is to be learned from it. */
public final class Experience {
    /** What a slot takes beyond its sample, the lists that order slots included. */
    private static final int BYTES_PER_SLOT = 68;

    private static final Outcome[] OUTCOMES = Outcome.values();

    private final Samples samples;
    private final float[] rewards;
    private final float[] durations;
    // Bytes and not references: threads that store references side by side contend for the collector's cards.
    private final byte[] outcomes;
    private final float[] finalValues;
    private final float[] advantages;
    private final float[] tdErrors;
    private final float[] returns;
    private final float[] weights;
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

    /** Slots that keep what the PPO update needs under these settings. */
    public static Experience allocate(NetworkSpec network, PpoConfig config, int slots) {
        boolean keepsDistributions = config.useAdaptiveLr() || (config.narrowNoise() && network.hasFreeSpreads());
        return new Experience(new Samples(network, slots, keepsDistributions));
    }

    public static long bytesPerSlot(NetworkSpec network) {
        return Samples.bytesPerSlot(network) + BYTES_PER_SLOT;
    }

    /** Stores what followed the slot's action; the reward is raw. */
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

    /** As the environment gave it. */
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

    /** What the critic should have said. */
    public float[] returns() {
        return returns;
    }

    /** How much each slot counts in the loss; 1 unless a storage says otherwise. */
    public float[] weights() {
        return weights;
    }
}
