package dev.canter.common;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.random.RandomGenerator;

/**
 * A xoroshiro128++ generator whose state can be saved. Its seed is a hash of the run's seed, a purpose and indices, so
 * that the streams of neighbouring seeds or rows are unrelated. Not thread-safe.
 */
public final class RandomStream implements RandomGenerator {
    /** What a stream is for. The codes are part of every run's results and never change. */
    public enum Purpose {
        ENVIRONMENT(1),
        STAGGER(2),
        EPISODE(3),
        INITIAL_WEIGHTS(4),
        ACTIONS(5),
        MINIBATCHES(6),
        EVALUATION_ACTIONS(7),
        SCENE(8);

        private final int code;

        Purpose(int code) {
            this.code = code;
        }
    }

    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private long low;
    private long high;

    /** The stream of {@code index}, which is a global row number, an episode or a rank. */
    public RandomStream(long seed, Purpose purpose, long index) {
        reseed(seed, purpose, index, 0);
    }

    /** Switches this object to another stream. {@code round} tells apart streams of one index, such as by update. */
    public void reseed(long seed, Purpose purpose, long index, long round) {
        long key = mix(mix(mix(mix(seed) + purpose.code) + index) + round);
        low = mix(key);
        high = mix(low);
    }

    @Override
    public long nextLong() {
        long result = Long.rotateLeft(low + high, 17) + low;
        long both = low ^ high;
        low = Long.rotateLeft(low, 49) ^ both ^ (both << 21);
        high = Long.rotateLeft(both, 28);
        return result;
    }

    /** Uses the polar method with {@link StrictMath}, as the inherited method may give other bits on another JDK. */
    @Override
    public double nextGaussian() {
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square < 1 && square > 0) return x * Math.sqrt(-2 * StrictMath.log(square) / square);
        }
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        return mean + deviation * nextGaussian();
    }

    public void save(DataOutput out) throws IOException {
        out.writeLong(low);
        out.writeLong(high);
    }

    public void load(DataInput in) throws IOException {
        low = in.readLong();
        high = in.readLong();
    }

    /** One step of SplitMix64. */
    private static long mix(long value) {
        long z = value + GOLDEN_RATIO;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
