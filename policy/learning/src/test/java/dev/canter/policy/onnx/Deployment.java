package dev.canter.policy.onnx;

import dev.canter.common.BadInputException;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.deploy.TrainedPolicy;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;

/** A user's program, run in a JVM of its own: {@code Deployment <what to do> <checkpoint>}. */
final class Deployment {
    private Deployment() {}

    public static void main(String[] arguments) throws Throwable {
        Checkpoint checkpoint = CheckpointFile.read(Path.of(arguments[1]));
        switch (arguments[0]) {
            case "all" -> tryAll(checkpoint);
            case "soak" -> soak(checkpoint);
            case "telemetry" -> printTelemetrySwitch();
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    private static void tryAll(Checkpoint checkpoint) {
        TrainedPolicy policy = TrainedPolicy.from(checkpoint);
        policy.newEpisode().act(1, 2, 3);
        System.out.println(
                "acted; obstacles " + OnnxExport.obstacles(policy.policy().spec()));
        attempt("exported", () -> OnnxExport.toBytes(checkpoint));
        attempt("opened", () -> OnnxPolicy.open(checkpoint, Device.CPU).close());
    }

    private static void attempt(String done, Runnable action) {
        try {
            action.run();
            System.out.println(done);
        } catch (BadInputException e) {
            System.out.println(e.getMessage());
        }
    }

    /** Prints how much resident memory (kB), threads and open files grow after a first round. */
    private static void soak(Checkpoint checkpoint) throws IOException {
        use(checkpoint, 20);
        long[] before = resources();
        use(checkpoint, 100);
        long[] after = resources();
        for (int i = 0; i < after.length; i++) System.out.println(after[i] - before[i]);
    }

    private static void use(Checkpoint checkpoint, int policies) {
        int[] slots = {0};
        for (int i = 0; i < policies; i++) {
            try (var policy = OnnxPolicy.open(checkpoint, Device.CPU)) {
                Actor actor = policy.newActor(1);
                var samples = new Samples(policy.spec(), 1, false);
                for (int call = 0; call < 1000; call++) actor.chooseGreedily(samples, slots, 1);
            }
        }
    }

    private static long[] resources() throws IOException {
        long resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        return new long[] {resident, new File("/proc/self/task").list().length, new File("/proc/self/fd").list().length
        };
    }

    /** As native code sees it. The runtime itself is not started. */
    private static void printTelemetrySwitch() throws Throwable {
        Telemetry.disable();
        Linker linker = Linker.nativeLinker();
        var value = (MemorySegment) linker.downcallHandle(
                        linker.defaultLookup().findOrThrow("getenv"),
                        FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.ADDRESS))
                .invoke(Arena.global().allocateFrom("ORT_DISABLE_TELEMETRY"));
        System.out.println(value.address() == 0 ? "unset" : value.reinterpret(2).getString(0));
    }
}
