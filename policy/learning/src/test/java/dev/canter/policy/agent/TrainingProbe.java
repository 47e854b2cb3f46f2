package dev.canter.policy.agent;

import com.sun.management.ThreadMXBean;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.kernel.Kernels;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/** Trains a small network afresh several times in a JVM of its own, and prints what it found as properties. */
final class TrainingProbe {
    static final int SAMPLES = 32 * 64;

    private TrainingProbe() {}

    public static void main(String[] arguments) {
        System.out.println("kernels=" + Kernels.best().description());
        AgentFixture.Builder builder =
                AgentFixture.of(TestSpaces.MIXED).policy("hidden", "[19, 112]").policy("activation", arguments[0]);
        builder.policy("memory", System.getProperty("memory", "none")).policy("memory_size", 21);
        System.out.println("cold=" + Arrays.hashCode(builder.build().train(0, 2).weights()));
        int rounds = Integer.parseInt(arguments[1]);
        AgentFixture large = builder.rows(32).ppo("num_steps", 64).build();
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < rounds && least >= SAMPLES * 4; round++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            large.collect(round).learn();
            least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
        }
        System.out.println("allocated=" + least);
        System.out.println("warm="
                + Arrays.hashCode(
                        builder.rows(4).ppo("num_steps", 16).build().train(0, 2).weights()));
    }
}
