package dev.canter.policy.pretrained;

import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;
import java.util.SortedMap;

/**
 * Knows where one kind of file keeps each part of a network. Each {@code load} method finds the tensors of one part,
 * and assigns them to the network's parameters through {@link #transfer}, which collects whatever does not fit.
 */
abstract sealed class WeightSource permits CanterSource, HabitatSource {
    final TensorTransfer transfer;

    /** The network that is to receive the weights. */
    final NetworkSpec network;

    WeightSource(SortedMap<String, Tensor> tensors, NetworkSpec network) {
        this.transfer = new TensorTransfer(tensors);
        this.network = network;
    }

    /** The groups whose last value the file's network reads as an angle. */
    abstract List<String> angles();

    /** Whether the file has an encoder that was trained on the same observation groups. */
    abstract boolean hasEncoder(ImageEncoderWeights encoder);

    /** Loads an image encoder, with the statistics of its images. */
    abstract void loadEncoder(TowerSpec tower, ImageEncoderWeights encoder);

    /** Loads everything between the image encoders and the heads, with the statistics of the vector inputs. */
    abstract void loadTrunk(TowerSpec tower);

    abstract void loadActionHead(List<ParameterSpec> parameters);

    abstract void loadValueHead(List<ParameterSpec> parameters);

    /** Loads the parameter from which the standard deviations of continuous actions are computed. */
    abstract void loadSpread(ParameterSpec spread);

    /** Whether only the file's critic uses this tensor, so that {@code policy.reset_critic} may leave it unread. */
    abstract boolean belongsToCritic(String tensor);

    /** Whether this tensor is of an extra head, which only a loss uses, so that the network need not have it. */
    boolean belongsToExtraHead(String tensor) {
        return false;
    }
}
