package dev.canter.reporting.wandb;

import static dev.canter.reporting.files.ProtoFields.message;
import static dev.canter.reporting.files.ProtoFields.string;
import static dev.canter.reporting.files.ProtoFields.varint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import dev.canter.reporting.Report;
import dev.canter.reporting.files.RunFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Encodes the requests that {@link WandbCore} takes. The constants are field numbers in W&amp;B's
 * {@code wandb_*.proto}.
 */
final class CoreRequests {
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

    CoreRequests(String runId, Instant start) {
        this.runId = runId;
        this.start = start;
    }

    /** Makes the service store the run in {@code file}, without using the network. */
    ByteString init(Path file) {
        Path logs = file.resolveSibling("logs");
        ByteString settings = message(
                INIT_SETTINGS,
                message(SETTING_OFFLINE, varint(WRAPPED_VALUE, 1)),
                message(SETTING_NO_METADATA, varint(WRAPPED_VALUE, 1)),
                message(SETTING_NO_STATISTICS, varint(WRAPPED_VALUE, 1)),
                textSetting(SETTING_RUN_ID, runId),
                textSetting(SETTING_FOLDER, file.resolveSibling("")),
                textSetting(SETTING_FILE, file),
                textSetting(SETTING_LOG_FOLDER, logs),
                textSetting(SETTING_LOG_FILE, logs.resolve("debug-internal.log")));
        return withRunId(SERVER_INIT, settings);
    }

    ByteString header() {
        return withRunId(SERVER_PUBLISH, message(RECORD_HEADER));
    }

    /**
     * Describes the run. Its entity, project, group and name come from {@code wb.*}, or else from W&amp;B's variables.
     */
    ByteString run(Map<String, Object> config, Map<String, String> environment) {
        BinaryOperator<String> settingOrVariable = (key, variable) -> {
            String value = config.getOrDefault(key, "").toString();
            return value.isEmpty() ? environment.getOrDefault(variable, "") : value;
        };
        List<ByteString> items = new ArrayList<>();
        config.forEach((key, value) -> items.add(item(toJson(value).toString(), key.split("\\.", -1))));
        ByteString run = message(
                RECORD_RUN,
                string(RUN_ID, runId),
                string(RUN_ENTITY, settingOrVariable.apply("wb.entity", "WANDB_ENTITY")),
                string(RUN_PROJECT, settingOrVariable.apply("wb.project_name", "WANDB_PROJECT")),
                string(RUN_GROUP, settingOrVariable.apply("wb.group", "WANDB_RUN_GROUP")),
                string(RUN_NAME, settingOrVariable.apply("wb.run_name", "WANDB_NAME")),
                message(RUN_CONFIG, items),
                message(RUN_START_TIME, varint(TIME_SECONDS, start.getEpochSecond())));
        return withRunId(SERVER_PUBLISH, run);
    }

    ByteString history(Report report) {
        List<ByteString> fields = new ArrayList<>(List.of(message(HISTORY_STEP, varint(STEP_NUMBER, report.steps()))));
        // W&B's JSON spells NaN and the infinities as Java does.
        report.scalars().forEach((tag, value) -> fields.add(item(value.toString(), tag)));
        double runtime = Duration.between(start, report.time()).toMillis() / 1e3;
        fields.add(item(Long.toString(report.steps()), "_step"));
        fields.add(item(Double.toString(report.time().toEpochMilli() / 1e3), "_timestamp"));
        fields.add(item(Double.toString(runtime), "_runtime"));
        return withRunId(SERVER_PUBLISH, message(RECORD_HISTORY, fields));
    }

    /** Finishes the run and ends the service. */
    ByteString teardown() {
        return message(SERVER_TEARDOWN);
    }

    /** Keeps numbers, booleans, lists and maps as such, and turns anything else into text. */
    private static JsonNode toJson(Object value) {
        if (value instanceof List<?> items) {
            return RunFiles.JSON
                    .createArrayNode()
                    .addAll(items.stream().map(CoreRequests::toJson).toList());
        }
        if (value instanceof Map<?, ?> entries) {
            ObjectNode json = RunFiles.JSON.createObjectNode();
            entries.forEach((key, entry) -> json.set(key.toString(), toJson(entry)));
            return json;
        }
        return RunFiles.JSON.valueToTree(
                value instanceof Number || value instanceof Boolean ? value : value.toString());
    }

    /** One value of a config or a history row, under a nested key. */
    private static ByteString item(String json, String... keyPath) {
        List<ByteString> fields = new ArrayList<>(List.of(string(ITEM_JSON, json)));
        for (String part : keyPath) fields.add(string(ITEM_NESTED_KEY, part));
        return message(ITEMS, fields);
    }

    private static ByteString textSetting(int field, Object value) {
        return message(field, string(WRAPPED_VALUE, value.toString()));
    }

    private ByteString withRunId(int request, ByteString content) {
        return message(request, content, message(INFO, string(INFO_STREAM, runId)));
    }
}
