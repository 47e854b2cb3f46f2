package dev.canter.reporting.wandb;

import dev.canter.common.files.OutputFiles;
import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Logs one start or resume of a run to a folder in W&amp;B's format, and uploads it unless W&amp;B is offline. */
final class WandbWriter implements ReportWriter {
    private static final DateTimeFormatter FOLDER_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final WandbClient client;
    private final Path file;
    private final CoreRequests requests;
    private final WandbCore core;
    private final boolean online;
    private @Nullable WandbUpload upload;

    WandbWriter(ReportOptions options, Map<String, String> environment, boolean online) throws IOException {
        this.online = online;
        client = WandbClient.find(environment);
        Instant start = Instant.now();
        Path folder = newFolder(options, start);
        file = folder.resolve("run-" + options.runId() + ".wandb");
        requests = new CoreRequests(options.runId(), start);
        OutputFiles.createFolders(folder.resolve("files"));
        core = WandbCore.start(client.core(), OutputFiles.createFolders(folder.resolve("logs")));
        core.send(requests.init(file));
        core.send(requests.header());
        core.send(requests.run(config(options, environment), environment));
    }

    /** Names the folder as W&amp;B does, so that {@code wandb sync} finds it. */
    private static Path newFolder(ReportOptions options, Instant start) throws IOException {
        Path all = options.runFolder().toAbsolutePath().resolve("wandb");
        for (Instant time = start; ; time = time.plusSeconds(1)) {
            Path folder = all.resolve("offline-run-" + FOLDER_TIME.format(time) + "-" + options.runId());
            if (!Files.exists(folder)) return OutputFiles.createFolders(folder);
        }
    }

    private static Map<String, Object> config(ReportOptions options, Map<String, String> environment) {
        Map<String, Object> config = new LinkedHashMap<>(options.settings());
        environment.forEach((name, value) -> {
            // SLURM_JWT would let whoever sees the run act as the user on the cluster. The other two repeat what was
            // passed to sbatch, secrets included.
            if (name.startsWith("SLURM_") && !name.matches("SLURM_(JWT|EXPORT_ENV|SUBMIT_LINE)")) {
                config.put(name.replaceFirst("SLURM_", "slurm."), value);
            }
        });
        return config;
    }

    @Override
    public void write(Report report) throws IOException {
        core.send(requests.history(report));
    }

    @Override
    public void flush() throws IOException {
        if (upload == null && online && file.toFile().length() > 0) {
            upload = new WandbUpload(client.command(), file.resolveSibling(""));
        }
        if (upload != null) upload.throwIfFailed();
    }

    @Override
    public void close() throws IOException {
        try {
            try (core) {
                core.send(requests.teardown());
            }
            flush();
        } finally {
            if (upload != null) upload.close();
        }
    }
}
