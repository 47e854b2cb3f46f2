package dev.canter.transport;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * One end of a queue of messages in a {@link MappedFile}, from one writer to one reader. Each of the two creates its
 * own instance over the same bytes, and neither ever blocks. A message may have any length: one that is too long for
 * Agrona's ring buffer is sent in pieces.
 *
 * @see AgronaAccess
 */
public final class Ring {
    private static final int PIECE = 1;
    private static final int LAST_PIECE = 2;
    private static final byte[] EMPTY = {};

    private final MappedFile file;
    private final OneToOneRingBuffer ring;
    private final UnsafeBuffer outgoing = new UnsafeBuffer();
    private final ByteArrayOutputStream incoming = new ByteArrayOutputStream();
    private final MessageHandler collector = this::collect;
    private byte @Nullable [] arrived;
    private int bytesSent;

    /** Attaches to the {@link #bytesFor} bytes at {@code offset}; the capacity is a power of two. */
    public Ring(MappedFile file, long offset, int capacity) {
        this.file = file;
        int size = bytesFor(capacity);
        this.ring =
                new OneToOneRingBuffer(new UnsafeBuffer(file.slice(offset, size).address(), size));
    }

    /** The space that a ring of {@code capacity} bytes takes. */
    public static int bytesFor(int capacity) {
        return capacity + RingBufferDescriptor.TRAILER_LENGTH;
    }

    /** Sends a message, or returns false if the ring is full; the next call must then offer the same message. */
    public boolean offer(byte[] message) {
        long pin = file.pin();
        try {
            outgoing.wrap(message);
            while (message.length - bytesSent > ring.maxMsgLength()) {
                if (!ring.write(PIECE, outgoing, bytesSent, ring.maxMsgLength())) return false;
                bytesSent += ring.maxMsgLength();
            }
            if (!ring.write(LAST_PIECE, outgoing, bytesSent, message.length - bytesSent)) return false;
            bytesSent = 0;
            return true;
        } finally {
            file.unpin(pin);
        }
    }

    /** Takes the oldest message that has arrived whole, if there is one. An empty one costs no allocation. */
    public byte @Nullable [] poll() {
        long pin = file.pin();
        try {
            arrived = null;
            long before;
            do { // a read may consume only a piece, or the padding at the end of the buffer
                before = ring.consumerPosition();
                ring.read(collector, 1);
            } while (arrived == null && ring.consumerPosition() != before);
            return arrived;
        } finally {
            file.unpin(pin);
        }
    }

    /** Takes the messages that have arrived whole, oldest first. */
    public List<byte[]> drain() {
        List<byte[]> messages = new ArrayList<>();
        for (byte[] message = poll(); message != null; message = poll()) messages.add(message);
        return messages;
    }

    private void collect(int type, DirectBuffer buffer, int index, int length) {
        byte[] piece = length == 0 ? EMPTY : new byte[length];
        buffer.getBytes(index, piece);
        if (type == LAST_PIECE && incoming.size() == 0) {
            arrived = piece;
            return;
        }
        incoming.writeBytes(piece);
        if (type == LAST_PIECE) {
            arrived = incoming.toByteArray();
            incoming.reset();
        }
    }
}
