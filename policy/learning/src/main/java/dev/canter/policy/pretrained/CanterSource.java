package dev.canter.policy.pretrained;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.stats.OutlierFilter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A checkpoint of a run. Its towers are matched by what they do, so a shared one can start two separate ones. */
final class CanterSource implements Source {
    private final NetworkSpec saved;
    private final NetworkSpec network;
    private final Transfer transfer;

    CanterSource(Checkpoint file, NetworkSpec saved, NetworkSpec network) {
        this.saved = saved;
        this.network = network;
        SortedMap<String, Tensor> tensors = new TreeMap<>();
        file.tensors().forEach((name, tensor) -> {
            if (name.startsWith(Policy.PREFIX)) tensors.put(name.substring(Policy.PREFIX.length()), tensor);
        });
        transfer = new Transfer(tensors);
    }

    @Override
    public Transfer transfer() {
        return transfer;
    }

    @Override
    public List<String> angles() {
        return saved.towers().stream()
                .flatMap(tower -> tower.inputs().stream())
                .filter(input -> input.encoder().layers().contains(new Angle()))
                .map(InputSpec::name)
                .distinct()
                .toList();
    }

    /** The saved tower that does what this one does. */
    private TowerSpec counterpart(TowerSpec tower) {
        return saved.towers().stream()
                .filter(other -> (tower.actionHead() != null ? other.actionHead() : other.valueHead()) != null)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Encoder> encoders(NetworkSpec of) {
        return of.towers().stream().flatMap(tower -> Encoder.allOf(tower).stream());
    }

    private static boolean readSameGroups(Encoder one, Encoder other) {
        return Set.copyOf(one.input().groups()).equals(Set.copyOf(other.input().groups()));
    }

    @Override
    public boolean hasEncoder(Encoder encoder) {
        return encoders(saved).anyMatch(other -> readSameGroups(encoder, other));
    }

    @Override
    public void takeEncoder(TowerSpec tower, Encoder encoder) {
        List<Encoder> candidates = Stream.concat(Encoder.allOf(counterpart(tower)).stream(), encoders(saved))
                .toList();
        // Where each side has one image, its name does not matter.
        boolean oneEach = Stream.of(saved, network)
                .allMatch(side -> encoders(side)
                                .map(each -> each.input().name())
                                .distinct()
                                .count()
                        == 1);
        Optional<Encoder> match = candidates.stream()
                .filter(other -> oneEach || readSameGroups(encoder, other))
                .findFirst();
        if (match.isEmpty()) {
            ParameterSpec first = encoder.parameters().getFirst();
            transfer.refuse("tensor " + first.name() + " is missing; the network needs " + first.shape()
                    + ", and the file has encoders for "
                    + candidates.stream()
                            .map(other -> other.input().name())
                            .distinct()
                            .toList());
            return;
        }
        Encoder from = match.get();
        List<String> order =
                (readSameGroups(encoder, from) ? from : encoder).input().groups();
        Columns channels = encoder.channels(order, network.environment().observations());
        encoder.take(transfer, from.prefix(), channels);
        takeStatistics(from.input(), encoder.input(), channels);
        transfer.expectTaken(names(from.parameters())::contains);
    }

    private void takeStatistics(InputSpec from, InputSpec to, Columns channels) {
        String prefix = Transfer.statistics(from);
        transfer.expectTaken(name -> name.startsWith(prefix));
        if (to.normalizer() == null) return;
        takeOutliers(from, to, channels);
        List<Integer> shape = List.of(to.shape().channels());
        Optional<double[]> mean = transfer.take(prefix + "mean", shape);
        Optional<double[]> variance = transfer.take(prefix + "variance", shape);
        Optional<double[]> count = transfer.take(prefix + "count", List.of(1));
        if (mean.isPresent() && variance.isPresent() && count.isPresent()) {
            transfer.giveStatistics(
                    to, channels.apply(mean.get(), 1), channels.apply(variance.get(), 1), (long) count.get()[0]);
        }
    }

    private void takeOutliers(InputSpec from, InputSpec to, Columns channels) {
        boolean hadOutliers = transfer.file().containsKey(Transfer.statistics(from) + OutlierFilter.TENSORS.getFirst());
        boolean hasOutliers = Objects.requireNonNull(to.normalizer()).robust();
        if (hadOutliers != hasOutliers) {
            transfer.note("It was trained with policy.clip_observations = " + hasOutliers
                    + ", so rare and faint inputs now read differently");
        }
        if (!hadOutliers) return;
        for (String tensor : OutlierFilter.TENSORS) {
            transfer.take(Transfer.statistics(from) + tensor, List.of(to.shape().channels()))
                    .filter(_ -> hasOutliers)
                    .ifPresent(values -> transfer.giveStatistic(to, tensor, channels.apply(values, 1)));
        }
    }

    @Override
    public void takeTrunk(TowerSpec tower) {
        TowerSpec from = counterpart(tower);
        requireSameOrder(from, tower);
        if (!activations(from).isEmpty()
                && !activations(tower).isEmpty()
                && !activations(from).equals(activations(tower))) {
            transfer.refuse("its hidden layers would compute something else; set policy.activation = "
                    + activations(from).getFirst().name().toLowerCase(Locale.ROOT));
        }
        for (InputSpec input : tower.inputs()) {
            Optional<String> prefix = from.inputs().stream()
                    .filter(other -> Encoder.isImage(input) && Encoder.isImage(other))
                    .map(Encoder::new)
                    .filter(other -> Encoder.allOf(from).size() == 1 || readSameGroups(new Encoder(input), other))
                    .map(Encoder::prefix)
                    .findFirst();
            for (ParameterSpec parameter : Encoder.rest(input)) {
                transfer.copy(
                        prefix.map(saved -> saved
                                        + parameter
                                                .name()
                                                .substring(new Encoder(input)
                                                        .prefix()
                                                        .length()))
                                .orElseGet(() -> savedName(parameter)),
                        parameter);
            }
            if (!Encoder.isImage(input)) {
                takeStatistics(
                        input,
                        input,
                        new Columns(List.of(new Columns.Block(0, input.shape().channels()))));
            }
        }
        copy(tower.body().parameters(tower.joined()));
        if (tower.memory() != null) {
            copy(tower.memory().parameters(tower.afterBody().channels()));
        }
    }

    /** The shapes would not show that two inputs have changed places. */
    private void requireSameOrder(TowerSpec from, TowerSpec to) {
        List<Set<String>> before =
                from.inputs().stream().map(input -> Set.copyOf(input.groups())).toList();
        List<Set<String>> after =
                to.inputs().stream().map(input -> Set.copyOf(input.groups())).toList();
        boolean moved = IntStream.range(0, after.size())
                .anyMatch(i -> before.contains(after.get(i)) && before.indexOf(after.get(i)) != i);
        if (!moved) return;
        transfer.refuse("its inputs come in another order; set policy." + (to.actionHead() != null ? "actor" : "critic")
                + "_inputs = "
                + from.inputs().stream()
                        .flatMap(input -> input.groups().stream())
                        .toList());
    }

    private static List<Activation> activations(TowerSpec tower) {
        return tower.body().layers().stream()
                .<Activation>mapMulti((layer, found) -> {
                    if (layer instanceof Dense dense) found.accept(dense.activation());
                })
                .distinct()
                .toList();
    }

    private void copy(List<ParameterSpec> parameters) {
        parameters.forEach(parameter -> transfer.copy(savedName(parameter), parameter));
    }

    private String savedName(ParameterSpec parameter) {
        if (saved.towers().size() == network.towers().size()) return parameter.name();
        return parameter
                .name()
                .replaceFirst("^(shared|actor|critic)\\.", saved.towers().size() == 1 ? "shared." : "actor.");
    }

    @Override
    public void takeActionHead(List<ParameterSpec> parameters) {
        copy(parameters);
    }

    @Override
    public void takeValueHead(List<ParameterSpec> parameters) {
        copy(parameters);
    }

    @Override
    public void takeSpread(ParameterSpec spread) {
        transfer.copy(spread.name(), spread);
    }

    @Override
    public boolean belongsToCritic(String tensor) {
        TowerSpec actor = saved.actor();
        if (actor.valueHead() != null) {
            return names(actor.valueHead().parameters(actor.features())).contains(tensor);
        }
        return !names(actor.parameters()).contains(tensor)
                && !tensor.equals(saved.gaussian().parameter())
                && actor.inputs().stream().noneMatch(input -> tensor.startsWith(Transfer.statistics(input)));
    }

    private static Set<String> names(List<ParameterSpec> parameters) {
        return parameters.stream().map(ParameterSpec::name).collect(Collectors.toSet());
    }
}
