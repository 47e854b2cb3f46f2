package dev.canter.backends.robot.terms;

import dev.canter.env.robot.Collisions;
import dev.canter.env.robot.Robot;
import dev.canter.env.sim.PhysicsParameter;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The contacts that the geoms of a friction event can have, and whether the event decides their friction. */
final class FrictionContacts {
    private static final int MOST_NAMED = 8;

    private final Robot robot;
    private final Collisions collisions;
    private final BitSet selected = new BitSet();

    /** A selected geom, and one that it collides with. */
    private record Contact(int own, int other) {}

    FrictionContacts(Robot robot, int[] geoms) {
        this.robot = robot;
        collisions = robot.mechanics().collisions().orElseThrow();
        for (int geom : geoms) selected.set(geom);
    }

    /** The numbers of the model's pairs that have friction and a selected geom. */
    int[] pairs() {
        List<Collisions.Pair> all = collisions.pairs();
        return IntStream.range(0, all.size())
                .filter(i -> all.get(i).hasFriction()
                        && (selected.get(all.get(i).first())
                                || selected.get(all.get(i).second())))
                .toArray();
    }

    /** Refuses a selection that decides no contact's friction, or that has the ground but not what outranks it. */
    void requireControl() {
        IntStream ground = selected.stream()
                .filter(geom -> robot.mechanics()
                        .jointsCarrying(
                                robot.model(), robot.model().geoms().get(geom).body())
                        .isEmpty());
        refuseOutranked(contacts(ground));
        if (pairs().length > 0 || decided().findAny().isPresent()) return;
        refuseOutranked(contacts(selected.stream()));
        robot.reportUnfit("its geoms have no contact with friction, since they"
                + " collide with nothing or have a condim of 1: select others");
    }

    /** Refuses factors up to {@code highest} that never lift a geom's friction above that of what it touches. */
    void requireEffect(double highest) {
        List<Double> friction = Measures.modelValues(robot, PhysicsParameter.GEOM_FRICTION);
        Predicate<Contact> changes = contact -> rank(contact) > 0
                || selected.get(contact.other)
                || Math.max(1, highest) * friction.get(3 * contact.own) > friction.get(3 * contact.other);
        if (pairs().length > 0 || decided().anyMatch(changes)) return;
        robot.reportUnfit("it changes no contact, since one between geoms of equal priority"
                + " takes the greater friction: also select " + others(decided()));
    }

    private void refuseOutranked(Stream<Contact> contacts) {
        String names = others(contacts.filter(
                contact -> rank(contact) < 0 && !selected.get(contact.other) && collisions.hasFriction(contact.other)));
        if (names.isEmpty()) return;
        robot.reportUnfit("contacts take their friction from the geom with the higher priority: also select " + names);
    }

    /** The contacts with friction in which that of a selected geom counts. */
    private Stream<Contact> decided() {
        return contacts(selected.stream())
                .filter(contact -> rank(contact) >= 0
                        && (collisions.hasFriction(contact.own)
                                || (rank(contact) == 0 && collisions.hasFriction(contact.other))));
    }

    private Stream<Contact> contacts(IntStream geoms) {
        return geoms.boxed()
                .flatMap(own -> IntStream.range(0, robot.model().geoms().size())
                        .filter(other -> collisions.collide(own, other))
                        .mapToObj(other -> new Contact(own, other)));
    }

    private int rank(Contact contact) {
        return Integer.compare(collisions.priority(contact.own), collisions.priority(contact.other));
    }

    private String others(Stream<Contact> contacts) {
        List<String> names = contacts.map(
                        contact -> robot.model().geoms().get(contact.other).name())
                .map(name -> name.isEmpty() ? "geoms without a name (through '*')" : name)
                .distinct()
                .toList();
        return names.stream()
                .limit(MOST_NAMED)
                .collect(Collectors.joining(", ", "", names.size() > MOST_NAMED ? " and more" : ""));
    }
}
