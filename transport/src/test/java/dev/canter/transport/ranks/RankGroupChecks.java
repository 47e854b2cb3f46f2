package dev.canter.transport.ranks;

import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** Checks the collective calls of a healthy group. Each rank runs them, in a thread or in a process of its own. */
final class RankGroupChecks {
    private RankGroupChecks() {}

    static void checkAll(RankGroup group) {
        sums(group);
        bytes(group);
        races(group);
        interrupts(group);
    }

    /** AssertJ is not used here, since loading it would slow the start of every rank's process. */
    static void expect(boolean truth, String what) {
        if (!truth) throw new AssertionError(what);
    }

    static float[] floats(int rank, int count) {
        var random = new SplittableRandom(31L * count + rank);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat(-1, 1);
        return values;
    }

    static void sums(RankGroup group) {
        for (int count : new int[] {0, 1, 2, 1025, 20_011, 65_536, 65_537, 600_001}) {
            float[] floats = floats(group.rank(), count);
            double[] doubles = new double[count];
            double[] expected = new double[count];
            Arrays.setAll(doubles, i -> floats[i]);
            for (int rank = 0; rank < group.size(); rank++) {
                float[] terms = floats(rank, count);
                Arrays.setAll(expected, i -> expected[i] + terms[i]);
            }
            group.sum(floats);
            group.sum(doubles);
            for (int i = 0; i < count; i++) {
                expect(Math.abs(floats[i] - expected[i]) < 1e-5, "a sum of floats");
                expect(Math.abs(doubles[i] - expected[i]) < 1e-13, "a sum of doubles");
            }
            byte[] bits = ByteBuffer.allocate(8)
                    .putInt(Arrays.hashCode(floats))
                    .putInt(Arrays.hashCode(doubles))
                    .array();
            expect(Arrays.equals(group.broadcast(bits), bits), "the same bits as rank 0");
        }
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(length).nextBytes(bytes);
        return bytes;
    }

    static void bytes(RankGroup group) {
        for (int length : new int[] {0, 5, 1 << 21, 5_000_003}) {
            byte[] received = group.broadcast(noise(group.rank() == 0 ? length : 3));
            expect(Arrays.equals(received, noise(length)), "a broadcast of " + length);

            IntUnaryOperator lengthOf = rank -> rank == 2 ? 0 : length / (1 + Math.abs(rank - 1));
            List<byte[]> all = group.gather(noise(lengthOf.applyAsInt(group.rank())));
            expect(all.size() == (group.rank() == 0 ? group.size() : 0), "only rank 0 gathers");
            for (int rank = 0; rank < all.size(); rank++) {
                expect(Arrays.equals(all.get(rank), noise(lengthOf.applyAsInt(rank))), "a gather from " + rank);
            }
        }
    }

    /** Each rank in turn is the one that completes the quorum, after all have finished the race before. */
    static void races(RankGroup group) {
        expect(!group.raceIsDecided(), "no race has begun");
        for (int last = 0; last < group.size(); last++) {
            int straggler = (last + 1) % group.size();
            group.beginRace(Math.max(1, group.size() - 1));
            if (group.rank() != last && group.rank() != straggler) {
                group.finishRace();
                group.finishRace();
            }
            barrier(group);
            TimedWait.park(10_000_000);
            expect(!group.raceIsDecided(), "a race is open until its quorum has finished");
            barrier(group);
            if (group.rank() == last) group.finishRace();
            while (!group.raceIsDecided()) TimedWait.park(1_000_000);
            group.finishRace();
            barrier(group);
        }
    }

    static void interrupts(RankGroup group) {
        if (group.rank() == 0) TimedWait.park(20_000_000);
        Thread.currentThread().interrupt();
        barrier(group);
        expect(Thread.interrupted(), "the interrupt is kept");
    }

    static void barrier(RankGroup group) {
        float[] one = {1};
        group.sum(one);
        expect(one[0] == group.size(), "all ranks are counted");
    }

    static void sumsAllocateNothing(RankGroup group) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        float[] values = new float[20_000];
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 100; i++) group.sum(values);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        expect(least == 0, "100 sums allocated " + least + " bytes");
    }
}
