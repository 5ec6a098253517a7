package dev.turnproof.engine.internal.session;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.engine.internal.config.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A session as it is stored, with the items that each {@link LoggedTurn} in it stands for.
 *
 * @param logged by turn id
 */
record WholeSession(Head head, Session stored, Map<String, Session> logged) {
    /** Nothing if the logs of such a turn are gone. */
    static Optional<WholeSession> of(Head head, Session stored, LoggedTurn.Source logs) {
        var logged = new HashMap<String, Session>();
        for (Json item : stored.items(SessionList.TURNS)) {
            Optional<LoggedTurn> turn = LoggedTurn.of(item);
            if (turn.isPresent()) {
                Optional<Transcript> folded = logs.fold(head, turn.get());
                if (folded.isEmpty()) {
                    return Optional.empty();
                }
                logged.put(turn.get().turnId(), folded.get().into(head));
            }
        }
        return Optional.of(new WholeSession(head, stored, logged));
    }

    /** @throws CorruptRecordException if any item is damaged */
    Transcript decode() {
        Session session = stored;
        for (SessionList list : SessionList.values()) {
            session = session.withItems(list, items(list));
        }
        return Transcript.read(session);
    }

    List<Json> items(SessionList list) {
        if (logged.isEmpty()) {
            return stored.items(list);
        }
        var items = new ArrayList<Json>();
        stored.items(list).forEach(item -> items.addAll(meant(item, list)));
        return items;
    }

    /** With the summary in place of the first messages of history, which are whole turns. The rest stays as stored. */
    WholeSession compacted(int dropped, Message summary) {
        List<Json> history = stored.items(SessionList.HISTORY);
        int cut = 0;
        for (int messages = 0; messages < dropped; cut++) {
            messages += meant(history.get(cut), SessionList.HISTORY).size();
        }
        List<Json> shorter = Lists.join(List.of(summary.toJson()), history.subList(cut, history.size()));
        return new WholeSession(head, stored.withItems(SessionList.HISTORY, shorter), logged);
    }

    private List<Json> meant(Json item, SessionList list) {
        return LoggedTurn.of(item)
                .map(turn -> logged.get(turn.turnId()))
                .map(turn -> turn.items(list))
                .orElse(List.of(item));
    }
}
