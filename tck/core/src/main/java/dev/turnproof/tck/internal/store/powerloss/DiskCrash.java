package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.powerloss.disk.Loss;
import dev.turnproof.tck.internal.store.powerloss.disk.SimulatedDisk;
import java.util.Optional;
import java.util.Random;

/**
 * How and when a simulated disk fails.
 *
 * @param loss absent for a kill, after which all that was written is there but no more of it is synced
 * @param stepsBack how many of the disk's last steps have not happened yet
 * @param insideWrite whether those may belong to the last write, which was then never acknowledged
 */
record DiskCrash(Optional<Loss> loss, int stepsBack, boolean insideWrite, long seed) {
    static DiskCrash now(Loss loss) {
        return new DiskCrash(Optional.of(loss), 0, false, 0);
    }

    static DiskCrash of(Disruption disruption) {
        JsonObject detail = disruption.detail();
        return new DiskCrash(
                detail.optional("loss", loss -> Loss.valueOf(loss.asString())),
                Math.toIntExact(detail.integer("stepsBack")),
                detail.bool("insideWrite"),
                detail.integer("seed"));
    }

    Disruption disruption() {
        return new Disruption(
                loss.isPresent() ? Disruption.Kind.POWER_LOSS : Disruption.Kind.SIMULATED_KILL,
                Via.FIRST,
                JsonObject.EMPTY
                        .with("loss", loss.map(Loss::name).orElse(null))
                        .with("stepsBack", stepsBack)
                        .with("insideWrite", insideWrite)
                        .with("seed", seed));
    }

    /** Equal for two power losses that leave the same disk. */
    Object outcome(SimulatedDisk disk) {
        return loss.<Object>map(kind -> disk.losePower(disk.steps() - stepsBack, kind, new Random(seed)))
                .orElse(stepsBack);
    }

    SimulatedDisk leave(SimulatedDisk disk, int step) {
        return loss.map(kind -> disk.after(disk.losePower(step, kind, new Random(seed))))
                .orElseGet(() -> disk.afterKill(step));
    }
}
