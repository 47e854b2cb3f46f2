package dev.canter.apps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.kernel.Kernels;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.support.CpuPlacement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Measures steps per second of an ordinary run, collection and learning together.",
        footer = {"", "Example: canter bench cartpole threads=1 --seconds 20"})
final class BenchCommand extends ClasspathCommand {
    @Parameters(
            index = "0",
            completionCandidates = CompletionCommand.Workloads.class,
            paramLabel = "<workload>",
            description = "`canter list` has the workloads.")
    private String workload = "";

    @Parameters(index = "1..*", paramLabel = "key=value", description = "Settings that replace the workload's.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--seconds", paramLabel = "S", description = "How long to measure (default: ${DEFAULT-VALUE}).")
    private double seconds = 10;

    @Option(names = "--warm-up", paramLabel = "S", description = "How long to run first (default: ${DEFAULT-VALUE}).")
    private double warmUp = 5;

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Override
    int run() {
        new Problems()
                .positive("--seconds", seconds)
                .notNegative("--warm-up", warmUp)
                .throwIfAny();
        // The meter ends the run, so the budget of steps is set out of reach.
        Settings settings = BundledSettings.WORKLOADS
                .settings(workload)
                .with("the benchmark", Map.of("total_num_steps", 1_000_000_000_000L))
                .withOverrides(overrides);
        ThroughputMeter meter = new ThroughputMeter(warmUp, seconds);
        Config config;
        ObjectNode traffic;
        try (ScratchFolder scratch = ranks.launch().map(ScratchFolder::sharedBy).orElseGet(ScratchFolder::local)) {
            // Quiet, because progress towards that budget would mean nothing.
            Training training = ranks.applyTo(Training.of(settings))
                    .runFolder(scratch.path())
                    .quiet()
                    .listener(meter)
                    .stopWhen(meter::isDone)
                    .handleSignals()
                    .build();
            config = training.config();
            if (ranks.isRankZero()) printSetup(config);
            TrainingResult result = training.run();
            if (result.rank() > 0) return Main.statusAfter(result);
            if (result.ending() == TrainingResult.Ending.STOPPED) {
                System.err.println("Stopped before the measurement was complete");
                return Main.statusAfter(result);
            }
            if (result.ending() == TrainingResult.Ending.FINISHED) {
                throw new BadInputException(
                        "the run ended before the measurement did; leave out total_num_steps and num_updates");
            }
            traffic = deviceTraffic(scratch.path());
        }
        System.err.println("Timed " + meter.summary());
        print(meter.stepsPerSecond(), limit(config), traffic);
        return Main.DONE;
    }

    /** The speed that no trainer can exceed. It is known only for environments that sleep instead of using a core. */
    private OptionalDouble limit(Config config) {
        if (!config.env().id().equals("stragglers") || ranks.size() > 1) return OptionalDouble.empty();
        System.err.printf(Locale.ROOT, "Running the environments free for %.1f s%n", seconds);
        return OptionalDouble.of(EnvSpeedLimit.stepsPerSecond(config, seconds));
    }

    /** The launches, copies and waits of the run's last update on a GPU; empty on the CPU. */
    private static ObjectNode deviceTraffic(Path run) {
        try (Stream<String> lines = Files.lines(run.resolve(RunFiles.METRICS))) {
            JsonNode last = new ObjectMapper()
                    .readTree(lines.reduce((_, later) -> later).orElse("{}"));
            ObjectNode traffic = JsonNodeFactory.instance.objectNode();
            last.forEachEntry((tag, value) -> {
                if (tag.startsWith("device/")) traffic.set(tag.substring("device/".length()), value);
            });
            return traffic;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void print(double speed, OptionalDouble limit, ObjectNode traffic) {
        if (json) {
            ObjectNode fields = JsonNodeFactory.instance
                    .objectNode()
                    .put("workload", workload)
                    .put("steps_per_second", toTenths(speed));
            limit.ifPresent(value -> fields.put("limit_steps_per_second", toTenths(value)));
            if (!traffic.isEmpty()) fields.set("device_per_update", traffic);
            StandardOutput.results().println(fields);
        } else {
            String share = limit.isEmpty()
                    ? ""
                    : ", " + Math.round(100 * speed / limit.getAsDouble()) + "% of the limit of "
                            + Math.round(limit.getAsDouble());
            StandardOutput.results().println(workload + ": " + Math.round(speed) + " steps per second" + share);
        }
    }

    private static double toTenths(double value) {
        return Math.round(value * 10) / 10.0;
    }

    private void printSetup(Config config) {
        RunConfig run = (ranks.size() > 1
                        ? config
                        : CpuPlacement.onCpus(config, config.env().cpuIds()))
                .run();
        System.err.printf(
                Locale.ROOT, "Warming up %s for %.1f s, then measuring for %.1f s%n", workload, warmUp, seconds);
        String threads = ranks.size() > 1 && run.threads() == -1 ? "a share of the CPUs" : "" + run.threadCount();
        if (ranks.size() > 1) System.err.println("Ranks: " + ranks.size() + ", each as follows");
        System.err.println("Environments: " + run.numEnvironments() + "; threads: " + threads + "; kernels: "
                + (run.device().equals(CpuBackend.NAME) ? Kernels.best().description() : run.device()));
    }
}
