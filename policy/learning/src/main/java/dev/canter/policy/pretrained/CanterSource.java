package dev.canter.policy.pretrained;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.stats.OutlierFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Loads weights from a checkpoint of Canter's. Towers are matched by their heads and not by their names, so a shared
 * tower in the file can start both a separate actor and a separate critic.
 */
final class CanterSource extends WeightSource {
    /** The network that the file describes. */
    private final NetworkSpec saved;

    CanterSource(Checkpoint file, NetworkSpec saved, NetworkSpec network) {
        super(policyTensors(file), network);
        this.saved = saved;
    }

    private static SortedMap<String, Tensor> policyTensors(Checkpoint file) {
        SortedMap<String, Tensor> tensors = new TreeMap<>();
        file.tensors().forEach((name, tensor) -> {
            if (name.startsWith(Policy.PREFIX)) tensors.put(name.substring(Policy.PREFIX.length()), tensor);
        });
        return tensors;
    }

    @Override
    List<String> angles() {
        return saved.towers().stream()
                .flatMap(tower -> tower.inputs().stream())
                .filter(input -> input.encoder().layers().contains(new Angle()))
                .map(InputSpec::name)
                .distinct()
                .toList();
    }

    /** The saved tower with the action head if this tower has it, and otherwise the one with the value head. */
    private TowerSpec counterpart(TowerSpec tower) {
        return saved.towers().stream()
                .filter(other -> (tower.actionHead() != null ? other.actionHead() : other.valueHead()) != null)
                .findFirst()
                .orElseThrow();
    }

    @Override
    boolean hasEncoder(ImageEncoderWeights encoder) {
        return ImageEncoderWeights.allOf(saved).stream().anyMatch(encoder::readsSameGroups);
    }

    @Override
    void loadEncoder(TowerSpec tower, ImageEncoderWeights encoder) {
        List<ImageEncoderWeights> candidates = new ArrayList<>(ImageEncoderWeights.allOf(counterpart(tower)));
        candidates.addAll(ImageEncoderWeights.allOf(saved));
        // If the file and the network each have only one image, they match whatever their names.
        boolean oneEach = inputNames(candidates).size() == 1
                && inputNames(ImageEncoderWeights.allOf(network)).size() == 1;
        candidates.stream()
                .filter(other -> oneEach || encoder.readsSameGroups(other))
                .findFirst()
                .ifPresentOrElse(match -> loadEncoder(match, encoder), () -> {
                    ParameterSpec first = encoder.parameters().getFirst();
                    transfer.addMismatch("tensor " + first.name() + " is missing; the network needs " + first.shape()
                            + ", and the file has encoders for " + inputNames(candidates));
                });
    }

    private void loadEncoder(ImageEncoderWeights from, ImageEncoderWeights to) {
        List<String> order = (to.readsSameGroups(from) ? from : to).input().groups();
        ColumnMapping channels = to.channels(order, network.environment().observations());
        to.load(transfer, from.prefix(), channels);
        loadStatistics(from.input(), to.input(), channels);
        transfer.requireUsed(names(from.parameters())::contains);
    }

    private static List<String> inputNames(List<ImageEncoderWeights> encoders) {
        return encoders.stream().map(each -> each.input().name()).distinct().toList();
    }

    private void loadStatistics(InputSpec from, InputSpec to, ColumnMapping channels) {
        String prefix = TensorTransfer.statisticsPrefix(from);
        transfer.requireUsed(name -> name.startsWith(prefix));
        if (to.normalizer() == null) return;
        List<Integer> shape = List.of(to.shape().channels());

        // Only a robust normaliser has statistics of outliers.
        boolean wasRobust = transfer.file().containsKey(prefix + OutlierFilter.TENSORS.getFirst());
        boolean isRobust = to.normalizer().robust();
        if (wasRobust != isRobust) {
            transfer.addNote("It was trained with policy.clip_observations = " + isRobust
                    + ", so rare and faint inputs now read differently");
        }
        for (String tensor : wasRobust ? OutlierFilter.TENSORS : List.<String>of()) {
            Optional<double[]> values = transfer.read(prefix + tensor, shape);
            if (isRobust && values.isPresent()) transfer.assignStatistic(to, tensor, channels.apply(values.get(), 1));
        }

        Optional<double[]> mean = transfer.read(prefix + "mean", shape);
        Optional<double[]> variance = transfer.read(prefix + "variance", shape);
        Optional<double[]> count = transfer.read(prefix + "count", List.of(1));
        if (mean.isPresent() && variance.isPresent() && count.isPresent()) {
            transfer.assignStatistics(
                    to, channels.apply(mean.get(), 1), channels.apply(variance.get(), 1), (long) count.get()[0]);
        }
    }

    @Override
    void loadTrunk(TowerSpec tower) {
        TowerSpec from = counterpart(tower);
        checkInputOrder(from, tower);
        checkActivations(activations(from), activations(tower));
        for (InputSpec input : tower.inputs()) {
            if (ImageEncoderWeights.isImage(input)) {
                loadLayersAfterEncoder(ImageEncoderWeights.allOf(from), new ImageEncoderWeights(input));
            } else {
                copy(input.parameters());
                var allChannels = new ColumnMapping.Block(0, input.shape().channels());
                loadStatistics(input, input, new ColumnMapping(List.of(allChannels)));
            }
        }
        copy(tower.body().parameters(tower.joined()));
        MemorySpec memory = tower.memory();
        if (memory != null) copy(memory.parameters(tower.afterBody().channels()));
    }

    private void loadLayersAfterEncoder(List<ImageEncoderWeights> candidates, ImageEncoderWeights encoder) {
        List<ParameterSpec> parameters = ImageEncoderWeights.parametersAfterEncoder(encoder.input());
        Optional<ImageEncoderWeights> match = candidates.stream()
                .filter(other -> candidates.size() == 1 || encoder.readsSameGroups(other))
                .findFirst();
        if (match.isEmpty()) {
            copy(parameters);
            return;
        }
        String prefix = match.get().prefix();
        parameters.forEach(parameter -> transfer.copy(encoder.nameInFile(parameter, prefix), parameter));
    }

    /** Two inputs that have changed places leave all shapes as they were, so the order needs a check of its own. */
    private void checkInputOrder(TowerSpec from, TowerSpec to) {
        List<Set<String>> before =
                from.inputs().stream().map(input -> Set.copyOf(input.groups())).toList();
        boolean moved = IntStream.range(0, to.inputs().size()).anyMatch(index -> {
            int indexBefore = before.indexOf(Set.copyOf(to.inputs().get(index).groups()));
            return indexBefore >= 0 && indexBefore != index;
        });
        if (!moved) return;
        String key = to.actionHead() != null ? "policy.actor_inputs" : "policy.critic_inputs";
        List<String> groups =
                from.inputs().stream().flatMap(input -> input.groups().stream()).toList();
        transfer.addMismatch("its inputs come in another order; set " + key + " = " + groups);
    }

    private void checkActivations(List<Activation> from, List<Activation> to) {
        if (from.isEmpty() || to.isEmpty() || from.equals(to)) return;
        transfer.addMismatch("its hidden layers would compute something else; set policy.activation = "
                + from.getFirst().name().toLowerCase(Locale.ROOT));
    }

    private static List<Activation> activations(TowerSpec tower) {
        return tower.body().layers().stream()
                .flatMap(layer -> layer instanceof Dense dense ? Stream.of(dense.activation()) : Stream.empty())
                .distinct()
                .toList();
    }

    @Override
    void loadActionHead(List<ParameterSpec> parameters) {
        copy(parameters);
    }

    @Override
    void loadValueHead(List<ParameterSpec> parameters) {
        copy(parameters);
    }

    @Override
    void loadSpread(ParameterSpec spread) {
        transfer.copy(spread.name(), spread);
    }

    /** Copies parameters by name. If only one side has a shared tower, the tower's part of the name is replaced. */
    private void copy(List<ParameterSpec> parameters) {
        boolean sameTowers = saved.towers().size() == network.towers().size();
        String savedTower = saved.towers().size() == 1 ? "shared." : "actor.";
        for (ParameterSpec parameter : parameters) {
            String name = parameter.name();
            transfer.copy(sameTowers ? name : name.replaceFirst("^(shared|actor|critic)\\.", savedTower), parameter);
        }
    }

    @Override
    boolean belongsToCritic(String tensor) {
        TowerSpec actor = saved.actor();
        if (actor.valueHead() != null) {
            return names(actor.valueHead().parameters(actor.features())).contains(tensor);
        }
        return !names(actor.parameters()).contains(tensor)
                && !tensor.equals(saved.gaussian().parameter())
                && actor.inputs().stream().map(TensorTransfer::statisticsPrefix).noneMatch(tensor::startsWith);
    }

    @Override
    boolean belongsToExtraHead(String tensor) {
        return saved.towers().stream()
                .anyMatch(tower -> tower.extraHeads().values().stream()
                        .anyMatch(
                                head -> names(head.parameters(tower.features())).contains(tensor)));
    }

    private static Set<String> names(List<ParameterSpec> parameters) {
        return parameters.stream().map(ParameterSpec::name).collect(Collectors.toSet());
    }
}
