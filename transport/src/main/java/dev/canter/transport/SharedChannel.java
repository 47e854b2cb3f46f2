package dev.canter.transport;

import dev.canter.transport.waiting.EventCount;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One end of the memory that a parent process shares with one {@link ChildProcess}. It holds a {@link Ring} of messages
 * in each direction, and an area for bulk data. The two sides must agree, through their messages, on whose turn it is
 * to write that area.
 *
 * <p>Every child has a channel of its own, so a child that dies halfway through a write cannot affect another.
 */
public final class SharedChannel {
    private static final int RING_CAPACITY = 64 * 1024;

    /** Each direction has an event count, followed by a ring. */
    private static final long DIRECTION_BYTES = (long) EventCount.BYTES + Ring.bytesFor(RING_CAPACITY);

    private final EventCount incomingOffers;
    private final EventCount outgoingOffers;
    private final Ring incoming;
    private final Ring outgoing;
    private final MemorySegment data;

    SharedChannel(MappedFile file, boolean isParent, boolean useFutex) {
        long in = isParent ? 0 : DIRECTION_BYTES;
        long out = DIRECTION_BYTES - in;
        incomingOffers = new EventCount(file.slice(in, EventCount.BYTES), useFutex);
        outgoingOffers = new EventCount(file.slice(out, EventCount.BYTES), useFutex);
        incoming = new Ring(file, in + EventCount.BYTES, RING_CAPACITY);
        outgoing = new Ring(file, out + EventCount.BYTES, RING_CAPACITY);
        data = file.slice(bytesFor(0), file.size() - bytesFor(0));
    }

    /** The size of the shared memory of a channel with {@code dataBytes} of bulk data. */
    public static long bytesFor(long dataBytes) {
        return 2 * DIRECTION_BYTES + dataBytes;
    }

    /** The area for bulk data. What is written here before a message is offered is visible to its receiver. */
    public MemorySegment data() {
        return data;
    }

    /** Sends a message as {@link Ring#offer} does, and wakes the other end. */
    public boolean offer(byte[] message) {
        boolean sent = outgoing.offer(message);
        outgoingOffers.increment();
        return sent;
    }

    /** See {@link Ring#poll}. */
    public byte @Nullable [] poll() {
        return incoming.poll();
    }

    /**
     * How often the other end has called {@link #offer}. Read it before {@link #poll}, and pass it to
     * {@link #awaitOffer}, so that a message that arrives in between ends the wait.
     */
    public int offerCount() {
        return incomingOffers.get();
    }

    /** Waits until {@link #offerCount} differs from {@code seen}, or for about 50 ms. Any thread may call this. */
    public void awaitOffer(int seen) {
        incomingOffers.awaitChange(seen);
    }

    /** Waits for the next message, without a time limit. */
    public byte[] take() {
        while (true) {
            int seen = offerCount();
            byte[] message = poll();
            if (message != null) return message;
            awaitOffer(seen);
        }
    }
}
