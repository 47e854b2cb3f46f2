package dev.canter.reporting.wandb;

import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** The writer {@code wb}, which logs to Weights & Biases. */
public final class WandbWriterFactory implements ReportWriterFactory {
    private final Map<String, String> environment;

    public WandbWriterFactory() {
        this(System.getenv());
    }

    WandbWriterFactory(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public String name() {
        return "wb";
    }

    @Override
    public Duration patience() {
        return WandbUpload.TIMEOUT.plusSeconds(5);
    }

    @Override
    public ReportWriter open(ReportOptions options, long firstStep) throws IOException {
        String mode = WandbClient.mode(environment);
        return mode.equals("disabled") ? _ -> {} : new WandbWriter(options, environment, mode.equals("online"));
    }
}
