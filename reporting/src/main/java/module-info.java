import org.jspecify.annotations.NullMarked;

/** Writes a run's statistics to the console, log, metrics, TensorBoard, wandb and a web page, and encodes videos. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.reporting {
    requires static org.jspecify;
    requires com.fasterxml.jackson.databind;
    requires com.google.protobuf;
    requires commons.math3;
    requires transitive dev.canter.env.contract;
    requires dev.canter.transport;
    requires java.desktop; // GIF
    requires java.management;
    requires jcodec;

    exports dev.canter.reporting;
    exports dev.canter.reporting.live;
    exports dev.canter.reporting.files to
            dev.canter.apps,
            dev.canter.trainer;
    exports dev.canter.reporting.page to
            dev.canter.apps;
    exports dev.canter.reporting.video to
            dev.canter.trainer;
    exports dev.canter.reporting.worker to
            dev.canter.apps,
            dev.canter.trainer;

    uses dev.canter.reporting.ReportWriterFactory;

    provides dev.canter.reporting.ReportWriterFactory with
            dev.canter.reporting.wandb.WandbWriterFactory,
            dev.canter.reporting.writers.PageWriterFactory,
            dev.canter.reporting.writers.TensorBoardWriterFactory;
}
