package dev.canter.trainer;

import dev.canter.env.Env;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.trainer.spi.TrainerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Tiny runs, and what they leave on disk. */
public final class TinyRuns {
    public static final int ROWS = 7;
    public static final int ROLLOUT = 6;
    public static final int STEPS_PER_UPDATE = ROWS * ROLLOUT;

    /** The tests of canter-trainer-ppo use this class too, and have the real trainer. */
    public static final String TRAINER = TrainerFactory.registry().find("ppo").isPresent() ? "ppo" : "serial";

    private TinyRuns() {}

    /** Six updates on {@link WalkEnv}. */
    public static Training.Builder walk(Path folder) {
        return tiny(Training.of(WalkEnv.class), folder);
    }

    public static Training.Builder tiny(Supplier<? extends Env> env, Path folder) {
        return tiny(Training.of(env), folder);
    }

    public static Training.Builder tiny(Training.Builder builder, Path folder) {
        return builder.runFolder(folder)
                .set("trainer_name", TRAINER)
                .quiet()
                .threads(1)
                .environments(ROWS)
                .rolloutSteps(ROLLOUT)
                .epochs(2)
                .minibatches(2)
                .hiddenLayers(Activation.TANH, 8)
                .updates(6)
                .set("num_checkpoints", 1);
    }

    public static TrainingResult stopAfter(long update, Training.Builder builder) {
        var training = new AtomicReference<Training>();
        training.set(builder.listener(onUpdate(report -> {
                    if (report.updates() == update) training.get().stop();
                }))
                .build());
        return training.get().run();
    }

    public static void createStopFile(Path folder) {
        try {
            Files.writeString(folder.resolve("STOP"), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TrainingListener onUpdate(Consumer<UpdateReport> action) {
        return new TrainingListener() {
            @Override
            public void onUpdate(UpdateReport report) {
                action.accept(report);
            }
        };
    }

    public static List<UpdateReport> reports(Training.Builder builder) {
        List<UpdateReport> reports = new ArrayList<>();
        builder.listener(onUpdate(reports::add)).run();
        return reports;
    }

    /**
     * The weights, optimiser, statistics and environments in the resume state, whatever the schedule of saves and
     * evaluations.
     */
    public static Map<String, Tensor> state(TrainingResult result) {
        var tensors =
                new TreeMap<>(CheckpointFile.read(result.latestCheckpoint()).tensors());
        tensors.remove("trainer.counters");
        tensors.keySet().removeIf(name -> name.startsWith("candidate."));
        return tensors;
    }

    public static Path checkpoint(Path folder, String name) {
        return folder.resolve("checkpoints").resolve(name + ".safetensors");
    }

    public static long updateOf(Path checkpoint) {
        return Long.parseLong(CheckpointFile.read(checkpoint).text("update"));
    }

    public static String log(Path folder) throws IOException {
        return Files.readString(folder.resolve("train.log"));
    }

    /** The values of a tag in {@code metrics.jsonl}, from the lines that have it. */
    public static List<Double> logged(Path folder, String tag) throws IOException {
        return Pattern.compile('"' + Pattern.quote(tag) + "\": ?([^,}]+)")
                .matcher(Files.readString(folder.resolve("metrics.jsonl")))
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
    }

    /** The size and checksum of every file. */
    public static Map<Path, String> contents(Path folder) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                var checksum = new CRC32C();
                checksum.update(Files.readAllBytes(file));
                contents.put(folder.relativize(file), Files.size(file) + ":" + checksum.getValue());
            }
        }
        return contents;
    }

    public static void cutInHalf(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        // The file may be one of two links.
        Files.delete(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    }
}
