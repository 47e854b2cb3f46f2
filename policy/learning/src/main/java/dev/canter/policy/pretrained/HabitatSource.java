package dev.canter.policy.pretrained;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The state of one of the two navigation policies of habitat-baselines, whose one trunk can start either tower. */
final class HabitatSource implements Source {
    private final NetworkSpec network;
    private final Transfer transfer;
    private final HabitatImages images;
    private final HabitatVectors vectors;

    HabitatSource(Checkpoint file, NetworkSpec network) {
        this.network = network;
        SortedMap<String, Tensor> tensors = new TreeMap<>();
        file.tensors().forEach((name, tensor) -> {
            String plain = name.replaceFirst("^(actor_critic\\.|module\\.)++", "");
            if (tensors.put(plain, tensor) != null) {
                throw new BadInputException(
                        file.source() + " has tensor " + plain + " under two prefixes; save one policy in a file");
            }
        });
        if (tensors.keySet().stream().noneMatch(name -> name.startsWith("net."))) {
            throw new BadInputException("policy.pretrained_weights: " + file.source()
                    + " is no Canter checkpoint, and its tensors "
                    + tensors.keySet().stream().limit(3).toList()
                    + " are not named as in habitat-baselines; rename them to start with"
                    + " net.visual_encoder. and the like");
        }
        transfer = new Transfer(tensors);
        images = new HabitatImages(transfer, network.environment().observations());
        vectors = new HabitatVectors(transfer, network.environment().actions());
    }

    @Override
    public Transfer transfer() {
        return transfer;
    }

    @Override
    public List<String> angles() {
        return vectors.angles();
    }

    @Override
    public boolean hasEncoder(Encoder encoder) {
        return network.actor().inputs().stream()
                .anyMatch(input -> input.name().equals(encoder.input().name()));
    }

    @Override
    public void takeEncoder(TowerSpec tower, Encoder encoder) {
        images.takeEncoder(encoder);
    }

    @Override
    public void takeTrunk(TowerSpec tower) {
        List<String> names =
                tower.inputs().stream().map(InputSpec::name).sorted().toList();
        List<Columns.Block> blocks = new ArrayList<>();
        for (InputSpec input : tower.inputs()) {
            Columns.Block block = Encoder.isImage(input) ? images.takeLinear(input) : vectors.take(input);
            // Vectors that enter as they are share a place, and go by their names within it.
            blocks.add(block.ranked(block.rank() * names.size() + names.indexOf(input.name())));
        }
        List<ParameterSpec> hidden = tower.body().parameters(tower.joined());
        hidden.forEach(parameter -> transfer.copy(parameter.name(), parameter));
        MemorySpec memory = tower.memory();
        if (memory == null) return;
        for (ParameterSpec parameter : memory.parameters(tower.afterBody().channels())) {
            String name = "net.state_encoder.rnn" + HabitatSensor.suffix(parameter);
            if (hidden.isEmpty() && name.endsWith(".weight_ih_l0")) {
                transfer.copy(name, parameter, new Columns(blocks));
            } else {
                transfer.copy(name, parameter);
            }
        }
    }

    @Override
    public void takeActionHead(List<ParameterSpec> parameters) {
        ActionSpace actions = network.environment().actions();
        if (actions.discreteWidth() > (actions.continuousWidth() > 0 ? 0 : 1)) {
            transfer.refuse("its actions are one decision or continuous, but the environment's are " + actions);
        }
        String layer =
                actions.continuousWidth() > 0 ? "action_distribution.mu_maybe_std" : "action_distribution.linear";
        parameters.forEach(parameter -> transfer.copy(layer + HabitatSensor.suffix(parameter), parameter));
    }

    @Override
    public void takeValueHead(List<ParameterSpec> parameters) {
        parameters.forEach(parameter -> transfer.copy("critic.fc" + HabitatSensor.suffix(parameter), parameter));
    }

    @Override
    public void takeSpread(ParameterSpec spread) {
        transfer.copy("action_distribution.std", spread);
    }

    @Override
    public boolean belongsToCritic(String tensor) {
        return tensor.startsWith("critic.");
    }
}
