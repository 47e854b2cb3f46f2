package dev.canter.trainer.ranks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Records as JSON, for messages between ranks. Doubles keep their value, also those that are not finite. */
public final class RankMessages {
    private static final ObjectMapper JSON = new ObjectMapper();

    private RankMessages() {}

    public static String encode(Object message) {
        try {
            return JSON.writeValueAsString(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T decode(String json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
