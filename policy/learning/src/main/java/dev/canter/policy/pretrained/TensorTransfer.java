package dev.canter.policy.pretrained;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Records which tensors are read from a file and which values are assigned to a network. It collects every mismatch
 * instead of throwing, so that {@link #requireFit} can report them together, and no tensor is skipped unnoticed.
 */
final class TensorTransfer {
    /** A different backbone differs in hundreds of tensors, of which a few are enough to show. */
    private static final int SHOWN_PROBLEMS = 8;

    /** Statistics with this count are fixed in effect, because no run adds enough samples to move them. */
    private static final long FIXED_COUNT = 1L << 62;

    private final SortedMap<String, Tensor> file;
    private final Set<String> used = new HashSet<>();
    private final Map<String, Tensor> assigned = new TreeMap<>();
    private final Set<String> mismatches = new LinkedHashSet<>();
    private final Set<String> unusable = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private Predicate<String> mustBeUsed = _ -> false;

    TensorTransfer(SortedMap<String, Tensor> file) {
        this.file = file;
    }

    SortedMap<String, Tensor> file() {
        return file;
    }

    /** The values of a tensor that exists, has this shape and is finite. Otherwise it records the problem. */
    Optional<double[]> read(String name, List<Integer> shape) {
        Tensor tensor = file.get(name);
        used.add(name);
        if (tensor == null) {
            addMismatch("tensor " + name + " is missing; the network needs " + shape);
        } else if (!tensor.shape().equals(shape)) {
            addMismatch("tensor " + name + " is " + tensor.shape() + ", but the network needs " + shape);
        } else {
            double[] values = values(tensor);
            if (values.length == 0) {
                unusable.add("tensor " + name + " is " + tensor + "; save it as F16, BF16, F32 or F64");
            } else if (Arrays.stream(values).allMatch(value -> Float.isFinite((float) value))) {
                return Optional.of(values);
            } else {
                unusable.add(
                        "tensor " + name + " holds values that are not finite; use weights from before they diverged");
            }
        }
        return Optional.empty();
    }

    /** Empty for a type that cannot hold weights. Integers are accepted only as a single number, which is a count. */
    private static double[] values(Tensor tensor) {
        return switch (tensor.type()) {
            case F64 -> tensor.doubles();
            case F32 -> {
                float[] floats = tensor.floats();
                yield IntStream.range(0, floats.length)
                        .mapToDouble(i -> floats[i])
                        .toArray();
            }
            case I64 -> tensor.longs().length == 1 ? new double[] {(double) tensor.longs()[0]} : new double[0];
            case U8 -> new double[0];
        };
    }

    void copy(String name, ParameterSpec to) {
        read(name, to.shape()).ifPresent(values -> assign(to, values));
    }

    void copy(String name, ParameterSpec to, ColumnMapping columns) {
        read(name, columns.fileShape(to.shape()))
                .ifPresent(values -> assign(to, columns.apply(values, to.shape().getFirst())));
    }

    void assign(ParameterSpec to, double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < floats.length; i++) floats[i] = (float) values[i];
        assigned.put(to.name(), Tensor.of(to.shape(), floats));
    }

    void assignStatistics(InputSpec input, double[] mean, double[] variance, long count) {
        assignStatistic(input, "mean", mean);
        assignStatistic(input, "variance", variance);
        assigned.put(statisticsPrefix(input) + "count", Tensor.ofLongs(count));
    }

    /**
     * Gives an input that the file's network did not normalise a mean of 0 and this standard deviation for good, so
     * that training does not change what the loaded weights read.
     */
    void assignFixedStatistics(InputSpec input, double deviation) {
        double[] variance = new double[input.shape().channels()];
        Arrays.fill(variance, deviation * deviation);
        assignStatistics(input, new double[variance.length], variance, FIXED_COUNT);
        addNote("The file has no statistics of " + input.name() + ", so these stay fixed");
    }

    void assignStatistic(InputSpec input, String name, double[] values) {
        assigned.put(statisticsPrefix(input) + name, Tensor.of(values));
    }

    /** What the names of an input's statistics start with. */
    static String statisticsPrefix(InputSpec input) {
        return input.statistics() + ".";
    }

    void addMismatch(String mismatch) {
        mismatches.add(mismatch);
    }

    /** Adds a line for the log, about something that was loaded with a caveat. */
    void addNote(String note) {
        notes.add(note);
    }

    /** Makes it a mismatch if a tensor with such a name has not been read by the end. */
    void requireUsed(Predicate<String> names) {
        mustBeUsed = mustBeUsed.or(names);
    }

    /** Throws if anything did not fit. {@code advice} says which settings would fit the file. */
    void requireFit(String source, Supplier<String> advice) {
        unused().filter(mustBeUsed)
                .forEach(name -> addMismatch("tensor " + name + " of "
                        + Objects.requireNonNull(file.get(name)).shape() + " has no place in the network"));
        Set<String> found = mismatches.isEmpty() ? unusable : mismatches;
        if (found.isEmpty()) return;
        List<String> lines = new ArrayList<>();
        lines.add("policy.pretrained_weights: " + source
                + (mismatches.isEmpty() ? " cannot be used" : " does not fit the network; " + advice.get()));
        found.stream().limit(SHOWN_PROBLEMS).forEach(lines::add);
        if (found.size() > SHOWN_PROBLEMS) lines.add("and " + (found.size() - SHOWN_PROBLEMS) + " more");
        throw new BadInputException(String.join("\n  ", lines));
    }

    private Stream<String> unused() {
        return file.keySet().stream().filter(name -> !used.contains(name));
    }

    Map<String, Tensor> assigned() {
        return assigned;
    }

    /** For the log: how many parameters were loaded, which were not, and which of the file's tensors are unused. */
    String summary(NetworkSpec network) {
        List<String> names =
                network.parameters().stream().map(ParameterSpec::name).toList();
        List<String> fresh =
                names.stream().filter(name -> !assigned.containsKey(name)).toList();
        return (names.size() - fresh.size()) + " of " + names.size() + " tensors"
                + (assigned.size() > names.size() - fresh.size() ? ", and their input statistics" : "")
                + layerNames("; fresh: ", fresh.stream())
                + layerNames("; left in the file: ", unused());
    }

    /** The layers that the tensors belong to, without the details below an encoder. */
    private static String layerNames(String label, Stream<String> tensors) {
        String layers = tensors.map(name -> name.replaceFirst("\\.((backbone|compression|cnn)\\..*|[^.]*)$", ""))
                .distinct()
                .collect(Collectors.joining(", "));
        return layers.isEmpty() ? "" : label + layers;
    }

    Set<String> notes() {
        return notes;
    }
}
