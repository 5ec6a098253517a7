package dev.turnproof.tck.internal.checkpoint.kind;

import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.checkpoint.call.SaverReply;
import dev.turnproof.tck.internal.explorer.run.InstanceDriver;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Carries one execution's calls to the saver's instances, and gives each of its checkpoints a UUID. */
final class SaverDriver extends InstanceDriver<SaverView.OpenSaver, SaverCall, SaverReply> {

    private final String salt;
    private final Map<String, String> namesByUuid = new ConcurrentHashMap<>();

    SaverDriver(Trial trial) {
        super(trial, new SaverView());
        this.salt = trial.subject().uniqueName();
    }

    @Override
    public Function<SaverCall, SaverReply> connect(Via via) {
        Function<SaverCall, SaverReply> saver = instance(via).send();
        return call -> saver.apply(call.withIds(this::uuid)).withIds(id -> namesByUuid.getOrDefault(id, id));
    }

    /** New in each execution, since ids may be a primary key. They sort alike in each, so a case repeats. */
    private String uuid(String name) {
        String uuid = new UUID(
                        (hash(name).getMostSignificantBits() & ~0xf000L) | 0x4000L,
                        hash(salt + name).getLeastSignificantBits())
                .toString();
        namesByUuid.put(uuid, name);
        return uuid;
    }

    private static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void prepare(SaverCall call) {
        trial.use(call.thread().scope());
        if (call.writes()) {
            trial.announce(call.thread().scope(), call.thread().threadId());
        }
    }

    @Override
    public void cleanUp(List<SaverCall> writes, Function<SaverCall, SaverReply> send) {
        for (SaverCall write : writes) {
            var unused = send.apply(SaverCall.of(SaverCall.Verb.RELEASE, write.thread(), null));
        }
    }
}
