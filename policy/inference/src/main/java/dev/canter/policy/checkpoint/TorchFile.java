package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Explains how to convert a file from {@code torch.save}, which Canter does not load because it can run code. */
final class TorchFile {
    /** The first bytes of a zip archive, and of the pickle that early releases wrote. */
    private static final List<String> SIGNATURES = List.of("504b0304", "80028a0a");

    private TorchFile() {}

    static void throwIfPickle(Path file) {
        if (!SIGNATURES.contains(signature(file))) return;
        throw new BadInputException(file
                + " is a PyTorch pickle, which Canter does not read. If you trust it, convert it in Python:\n"
                + "import torch, safetensors.torch as st; saved = torch.load(\""
                + file.toString().replace("\\", "\\\\").replace("\"", "\\\"")
                + "\", map_location=\"cpu\", weights_only=False)\n"
                + "st.save_file({k: v.contiguous().clone() for k, v in saved.get(\"state_dict\", saved).items()},"
                + " \"weights.safetensors\")");
    }

    private static String signature(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return HexFormat.of().formatHex(in.readNBytes(4));
        } catch (IOException unreadable) {
            return "";
        }
    }
}
