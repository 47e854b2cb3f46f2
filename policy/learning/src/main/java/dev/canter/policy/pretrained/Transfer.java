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

/** Keeps account of what is taken from a file and given to a network, so that nothing is passed over unnoticed. */
final class Transfer {
    /** Another backbone differs in hundreds of tensors, and a few make the point. */
    private static final int SHOWN_PROBLEMS = 8;

    private final SortedMap<String, Tensor> file;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Tensor> given = new TreeMap<>();
    private final Set<String> misfits = new LinkedHashSet<>();
    private final Set<String> damage = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private Predicate<String> expected = _ -> false;

    Transfer(SortedMap<String, Tensor> file) {
        this.file = file;
    }

    SortedMap<String, Tensor> file() {
        return file;
    }

    /** The values of a tensor that is there, has this shape and is finite. Otherwise the problem is recorded. */
    Optional<double[]> take(String name, List<Integer> shape) {
        Tensor tensor = file.get(name);
        taken.add(name);
        if (tensor == null) {
            refuse("tensor " + name + " is missing; the network needs " + shape);
        } else if (!tensor.shape().equals(shape)) {
            refuse("tensor " + name + " is " + tensor.shape() + ", but the network needs " + shape);
        } else {
            double[] values = values(tensor);
            if (values.length == 0) {
                damage.add("tensor " + name + " is " + tensor + "; save it as F16, BF16, F32 or F64");
            } else if (Arrays.stream(values).allMatch(value -> Float.isFinite((float) value))) {
                return Optional.of(values);
            } else {
                damage.add(
                        "tensor " + name + " holds values that are not finite; use weights from before they diverged");
            }
        }
        return Optional.empty();
    }

    /** Empty for a type that holds no weights. Only counts, which are single numbers, may be whole. */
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
        take(name, to.shape()).ifPresent(values -> give(to, values));
    }

    void copy(String name, ParameterSpec to, Columns columns) {
        take(name, columns.sourceShape(to.shape()))
                .ifPresent(values -> give(to, columns.apply(values, to.shape().getFirst())));
    }

    void give(ParameterSpec to, double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < floats.length; i++) floats[i] = (float) values[i];
        given.put(to.name(), Tensor.of(to.shape(), floats));
    }

    void giveStatistics(InputSpec input, double[] mean, double[] variance, long count) {
        giveStatistic(input, "mean", mean);
        giveStatistic(input, "variance", variance);
        given.put(statistics(input) + "count", Tensor.ofLongs(count));
    }

    void giveStatistic(InputSpec input, String name, double[] values) {
        given.put(statistics(input) + name, Tensor.of(values));
    }

    /** What the names of an input's statistics start with. */
    static String statistics(InputSpec input) {
        return input.statistics() + ".";
    }

    void refuse(String misfit) {
        misfits.add(misfit);
    }

    void note(String note) {
        notes.add(note);
    }

    /** Makes it a problem if such a tensor is left at the end. */
    void expectTaken(Predicate<String> names) {
        expected = expected.or(names);
    }

    void requireFit(String source, Supplier<String> advice) {
        left().filter(expected)
                .forEach(name -> refuse("tensor " + name + " of "
                        + Objects.requireNonNull(file.get(name)).shape() + " has no place in the network"));
        Set<String> found = misfits.isEmpty() ? damage : misfits;
        if (found.isEmpty()) return;
        List<String> lines = new ArrayList<>();
        lines.add("policy.pretrained_weights: " + source
                + (misfits.isEmpty() ? " cannot be used" : " does not fit the network; " + advice.get()));
        found.stream().limit(SHOWN_PROBLEMS).forEach(lines::add);
        if (found.size() > SHOWN_PROBLEMS) lines.add("and " + (found.size() - SHOWN_PROBLEMS) + " more");
        throw new BadInputException(String.join("\n  ", lines));
    }

    private Stream<String> left() {
        return file.keySet().stream().filter(name -> !taken.contains(name));
    }

    Map<String, Tensor> given() {
        return given;
    }

    String summary(NetworkSpec network) {
        List<String> names =
                network.parameters().stream().map(ParameterSpec::name).toList();
        List<String> fresh =
                names.stream().filter(name -> !given.containsKey(name)).toList();
        return (names.size() - fresh.size()) + " of " + names.size() + " tensors"
                + (given.size() > names.size() - fresh.size() ? ", and their input statistics" : "")
                + modules("; fresh: ", fresh.stream())
                + modules("; left in the file: ", left());
    }

    /** The layers that the tensors belong to, without the details below an encoder. */
    private static String modules(String label, Stream<String> tensors) {
        String modules = tensors.map(name -> name.replaceFirst("\\.((backbone|compression|cnn)\\..*|[^.]*)$", ""))
                .distinct()
                .collect(Collectors.joining(", "));
        return modules.isEmpty() ? "" : label + modules;
    }

    Set<String> notes() {
        return notes;
    }
}
