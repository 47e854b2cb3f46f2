package dev.canter.reporting.wandb;

import dev.canter.reporting.Report;
import dev.canter.reporting.files.Json;
import dev.canter.reporting.files.Proto;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** What a run tells W&B's service. The numbers are those of the fields in its {@code wandb_*.proto} files. */
final class Requests {
    private static final int SERVER_PUBLISH = 1;
    private static final int SERVER_INIT = 3;
    private static final int SERVER_TEARDOWN = 7;
    private static final int INIT_SETTINGS = 1;
    private static final int INFO = 200;
    private static final int INFO_STREAM = 1;
    private static final int WRAPPED_VALUE = 1;

    private static final int SETTING_NO_METADATA = 7;
    private static final int SETTING_NO_STATISTICS = 10;
    private static final int SETTING_OFFLINE = 30;
    private static final int SETTING_LOG_FOLDER = 85;
    private static final int SETTING_LOG_FILE = 86;
    private static final int SETTING_RUN_ID = 107;
    private static final int SETTING_FOLDER = 133;
    private static final int SETTING_FILE = 134;

    private static final int RECORD_HISTORY = 2;
    private static final int RECORD_RUN = 17;
    private static final int RECORD_HEADER = 21;

    private static final int RUN_ID = 1;
    private static final int RUN_ENTITY = 2;
    private static final int RUN_PROJECT = 3;
    private static final int RUN_CONFIG = 4;
    private static final int RUN_GROUP = 6;
    private static final int RUN_NAME = 8;
    private static final int RUN_START_TIME = 17;
    private static final int TIME_SECONDS = 1;

    private static final int ITEMS = 1;
    private static final int ITEM_NESTED_KEY = 2;
    private static final int ITEM_JSON = 16;
    private static final int HISTORY_STEP = 2;
    private static final int STEP_NUMBER = 1;

    private final String runId;
    private final Instant start;

    Requests(String runId, Instant start) {
        this.runId = runId;
        this.start = start;
    }

    /** Has the service keep the run in {@code file}, and use no network. */
    Proto open(Path file) {
        Path logs = file.resolveSibling("logs");
        Proto yes = new Proto().flag(WRAPPED_VALUE);
        Proto settings = new Proto()
                .message(SETTING_OFFLINE, yes)
                .message(SETTING_NO_METADATA, yes)
                .message(SETTING_NO_STATISTICS, yes)
                .message(SETTING_RUN_ID, wrapped(runId))
                .message(SETTING_FOLDER, wrapped(file.resolveSibling("")))
                .message(SETTING_FILE, wrapped(file))
                .message(SETTING_LOG_FOLDER, wrapped(logs))
                .message(SETTING_LOG_FILE, wrapped(logs.resolve("debug-internal.log")));
        return new Proto().message(SERVER_INIT, addressed(new Proto().message(INIT_SETTINGS, settings)));
    }

    Proto header() {
        return publish(RECORD_HEADER, new Proto());
    }

    /** {@code config} is by dotted key, and becomes nested. */
    Proto run(Destination destination, Map<String, Object> config) {
        Proto items = new Proto();
        config.forEach((key, value) ->
                items.message(ITEMS, item(Json.write(json -> Json.writeValue(json, value)), key.split("\\.", -1))));
        return publish(
                RECORD_RUN,
                new Proto()
                        .text(RUN_ID, runId)
                        .text(RUN_ENTITY, destination.entity())
                        .text(RUN_PROJECT, destination.project())
                        .text(RUN_GROUP, destination.group())
                        .text(RUN_NAME, destination.name())
                        .message(RUN_CONFIG, items)
                        .message(RUN_START_TIME, new Proto().number(TIME_SECONDS, start.getEpochSecond())));
    }

    Proto history(Report report) {
        Proto row = new Proto().message(HISTORY_STEP, new Proto().number(STEP_NUMBER, report.steps()));
        // W&B's JSON spells NaN and the infinities as Java does.
        report.scalars().forEach((tag, value) -> row.message(ITEMS, item(value.toString(), tag)));
        row.message(ITEMS, item(Long.toString(report.steps()), "_step"));
        row.message(ITEMS, item(Double.toString(report.time().toEpochMilli() / 1e3), "_timestamp"));
        row.message(
                ITEMS,
                item(Double.toString(Duration.between(start, report.time()).toMillis() / 1e3), "_runtime"));
        return publish(RECORD_HISTORY, row);
    }

    /** Finishes the run and ends the service. */
    Proto teardown() {
        return new Proto().message(SERVER_TEARDOWN, new Proto());
    }

    private static Proto item(String json, String... key) {
        Proto item = new Proto().text(ITEM_JSON, json);
        for (String part : key) item.text(ITEM_NESTED_KEY, part);
        return item;
    }

    private static Proto wrapped(Object value) {
        return new Proto().text(WRAPPED_VALUE, value.toString());
    }

    private Proto publish(int kind, Proto content) {
        return new Proto().message(SERVER_PUBLISH, addressed(new Proto().message(kind, content)));
    }

    private Proto addressed(Proto message) {
        return message.message(INFO, new Proto().text(INFO_STREAM, runId));
    }
}
