package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.onnx.OnnxExport;
import dev.canter.trainer.folder.CheckpointLookup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Writes a policy as an ONNX file that maps raw observations to greedy actions.",
        footer = {"", "Example: canter export runs/pole -o policy.onnx"})
final class ExportCommand extends ClasspathCommand {
    @Parameters(index = "0", paramLabel = "<run | checkpoint>", description = "A run stands for its latest checkpoint.")
    private Path source = Path.of("");

    @Option(
            names = {"--output", "-o"},
            paramLabel = "FILE",
            description = "A new file, or an earlier export (default: ${DEFAULT-VALUE}).")
    private Path output = Path.of("policy.onnx");

    @Override
    int run() {
        if (output.toString().endsWith(".safetensors") || output.normalize().equals(source.normalize())) {
            throw new BadInputException(
                    "-o " + output + " would take the place of a checkpoint; give a name such as policy.onnx");
        }
        Checkpoint checkpoint = CheckpointLookup.open(source, System.err::println);
        OnnxExport.write(checkpoint, output);
        System.err.println("Exported " + checkpoint.source() + " to " + output);
        return Main.DONE;
    }
}
