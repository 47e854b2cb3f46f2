package dev.canter.trainer.workers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A list of plain values, read by position: text, numbers, booleans, bytes, and lists and maps of them. */
record Message(List<?> values) {
    /** Asks for a step, or says that one went well and has no notes. It alone costs no allocation. */
    static final byte[] STEP = {};

    /** The first value of every other message. */
    enum Kind {
        DESCRIBE,
        BUILD,
        RESET,
        EXPORT,
        IMPORT,
        DIAGNOSE,
        CLOSE,
        DONE,
        REFUSED,
        FAILED
    }

    static byte[] encode(Kind kind, Object... values) {
        List<Object> all = new ArrayList<>(List.of(values));
        all.addFirst(kind);
        return Values.encode(all);
    }

    static Message decode(byte[] bytes) {
        return new Message((List<?>) Values.decode(bytes));
    }

    Kind kind() {
        return Kind.valueOf(text(0));
    }

    String text(int position) {
        return (String) values.get(position);
    }

    int integer(int position) {
        return (Integer) values.get(position);
    }

    long count(int position) {
        return (Long) values.get(position);
    }

    float number(int position) {
        return (Float) values.get(position);
    }

    boolean flag(int position) {
        return (Boolean) values.get(position);
    }

    byte[] bytes(int position) {
        return (byte[]) values.get(position);
    }

    Message part(int position) {
        return new Message((List<?>) values.get(position));
    }

    List<Message> parts(int position) {
        return part(position).values.stream()
                .map(part -> new Message((List<?>) part))
                .toList();
    }

    <T> List<T> list(int position, Class<T> type) {
        return part(position).values.stream().map(type::cast).toList();
    }

    @SuppressWarnings("unchecked") // keys are written as text
    Map<String, Object> map(int position) {
        return (Map<String, Object>) values.get(position);
    }
}
