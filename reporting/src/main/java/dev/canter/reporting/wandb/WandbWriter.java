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

/** Logs one start of a run to a folder in W&B's format, and has that uploaded unless W&B is offline. */
final class WandbWriter implements ReportWriter {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Client client;
    private final Path file;
    private final Requests requests;
    private final Service service;
    private final boolean online;
    private @Nullable Upload upload;

    WandbWriter(ReportOptions options, Map<String, String> environment, boolean online) throws IOException {
        this.online = online;
        client = Client.find(environment);
        Instant start = Instant.now();
        Path folder = newFolder(options, start);
        file = folder.resolve("run-" + options.runId() + ".wandb");
        requests = new Requests(options.runId(), start);
        OutputFiles.createFolders(folder.resolve("files"));
        service = Service.start(client.core(), OutputFiles.createFolders(folder.resolve("logs")));
        service.send(requests.open(file));
        service.send(requests.header());
        service.send(requests.run(Destination.of(options.settings(), environment), config(options, environment)));
    }

    /** Named as W&B names its own, so that {@code wandb sync} finds it. */
    private static Path newFolder(ReportOptions options, Instant start) throws IOException {
        Path all = options.runFolder().toAbsolutePath().resolve("wandb");
        for (Instant time = start; ; time = time.plusSeconds(1)) {
            Path folder = all.resolve("offline-run-" + STAMP.format(time) + "-" + options.runId());
            if (!Files.exists(folder)) return OutputFiles.createFolders(folder);
        }
    }

    private static Map<String, Object> config(ReportOptions options, Map<String, String> environment) {
        Map<String, Object> config = new LinkedHashMap<>(options.settings());
        environment.forEach((name, value) -> {
            // The token would let whoever sees the run act as the user on the cluster, and the others repeat what was
            // passed to sbatch, secrets included.
            if (name.startsWith("SLURM_") && !name.matches("SLURM_(JWT|EXPORT_ENV|SUBMIT_LINE)")) {
                config.put(name.replaceFirst("SLURM_", "slurm."), value);
            }
        });
        return config;
    }

    @Override
    public void write(Report report) throws IOException {
        service.send(requests.history(report));
    }

    @Override
    public void flush() throws IOException {
        if (upload == null && online && file.toFile().length() > 0) {
            upload = new Upload(client.command(), file.resolveSibling(""));
        }
        if (upload != null) upload.check();
    }

    @Override
    public void close() throws IOException {
        try {
            try (service) {
                service.send(requests.teardown());
            }
            flush();
        } finally {
            if (upload != null) upload.close();
        }
    }
}
