package dev.canter.policy.onnx;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.common.internal.FileErrors;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns the actor of a checkpoint into an ONNX model that maps raw observations to greedy actions. */
public final class OnnxExport {
    /** A protocol buffer holds at most 2 GiB. This many floats leave room for the rest of the graph. */
    private static final long MAX_WEIGHTS = 500_000_000;

    /** Recognises Canter's own exports, which start with the IR version (field 1) and the producer's name (field 2). */
    private static final Replaceable EARLIER_EXPORT = Replaceable.startingWith("\\x08.\\x12\\x06Canter");

    private OnnxExport() {}

    /** Why a network cannot be exported; empty if it can. */
    public static List<String> obstacles(NetworkSpec network) {
        TowerSpec actor = network.actor();
        Stream<LayerSpec> layers = Stream.concat(
                actor.inputs().stream().flatMap(input -> Stream.of(input.frozen(), input.encoder())),
                Stream.of(actor.body(), Objects.requireNonNull(actor.actionHead())));
        Stream<String> unknown = layers.flatMap(LayerNodes::unexportable)
                .map(layer ->
                        "the layer " + layer.getClass().getName() + " must implement " + Exportable.class.getName())
                .distinct();
        long weights =
                actor.parameters().stream().mapToLong(ParameterSpec::size).sum();
        Stream<String> size = weights > MAX_WEIGHTS
                ? Stream.of("the actor has " + weights + " weights, but a file holds " + MAX_WEIGHTS)
                : Stream.empty();
        return Stream.concat(unknown, size).toList();
    }

    /**
     * The content of the file. One checkpoint always gives the same bytes.
     *
     * @throws BadInputException if there are {@link #obstacles}, or protobuf-java is missing
     */
    public static byte[] toBytes(Checkpoint checkpoint) {
        return toBytes(networkOf(checkpoint), checkpoint);
    }

    /**
     * Writes the file whole or not at all. It replaces an earlier export, but no other file.
     *
     * @throws BadInputException as {@link #toBytes}, or if the file cannot be written
     */
    public static void write(Checkpoint checkpoint, Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadInputException(file + " is not a plain file; give a file name such as policy.onnx");
        }
        byte[] model = toBytes(checkpoint);
        try {
            OutputFiles.write(file, EARLIER_EXPORT, OutputFiles.Content.of(model));
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot write " + file + ": " + FileErrors.reason(e) + "; choose another name", e);
        }
    }

    /** The network to export. This loads the whole policy, which checks that every tensor fits it. */
    static NetworkSpec networkOf(Checkpoint checkpoint) {
        Policy policy = TrainedPolicy.from(checkpoint).policy();
        if (!CustomPolicies.isCustom(policy)) return policy.spec();
        throw new BadInputException(checkpoint.source() + " cannot be exported: it acts through "
                + policy.getClass().getName()
                + ", and an exported file holds only the network; deploy it with TrainedPolicy");
    }

    static byte[] toBytes(NetworkSpec network, Checkpoint checkpoint) {
        OptionalLibrary.PROTOBUF.require("exporting a policy");
        List<String> obstacles = obstacles(network);
        if (!obstacles.isEmpty()) {
            throw new BadInputException(checkpoint.source() + " cannot be exported: " + String.join("; ", obstacles));
        }
        return ActorModel.write(network, checkpoint);
    }
}
