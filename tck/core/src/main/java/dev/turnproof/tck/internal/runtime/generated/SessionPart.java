package dev.turnproof.tck.internal.runtime.generated;

import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.COMMAND;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.COMPANY;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.EARLIER_TURNS;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.ELSEWHERE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.MANNER;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.MISHAP;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.NOISE;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.POINT;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.REUSED_CALL_IDS;
import static dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.SHAPE;

import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Command;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Company;
import dev.turnproof.tck.internal.runtime.generated.ConversationIngredients.Manner;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.internal.runtime.script.StreamShape;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.TestTool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session's part in a generated conversation, made from one mix of ingredients as the conversation goes. */
final class SessionPart {
    private static final int MOST_RESTS = 12;
    private static final List<TestTool> ORDINARY_TOOLS =
            List.of(TestTool.LOOKUP, TestTool.LOOKUP, TestTool.LOOKUP, TestTool.TRANSFER, TestTool.ASK_USER);

    private final GeneratedConversation conversation;
    private final RuntimeProbe probe;
    private final int session;
    private final Mix mix;
    private final String text;
    private final ConversationCall focus;
    private Observation.Posture posture = Observation.Posture.IDLE;
    private @Nullable ConversationCall lastAnswer;

    SessionPart(GeneratedConversation conversation, RuntimeProbe probe, int session, Mix mix) {
        this.conversation = conversation;
        this.probe = probe;
        this.session = session;
        this.mix = mix;
        text = ConversationIngredients.text(mix, probe.limits(), conversation.random());
        focus = send(replies()).under(probe.canRepeat(mix.get(POINT).pauses()) ? requestId("-Req.1") : "");
    }

    private String requestId(String suffix) {
        String id = probe.newRequestId();
        return probe.limits().admitsId(id + suffix) ? id + suffix : id;
    }

    /** The point's own replies with their company, and a last one that has the mishap. */
    private List<PlannedReply> replies() {
        var replies = new ArrayList<PlannedReply>();
        var company = (Company) mix.get(COMPANY);
        // The turn that it comes behind has the mishap then, since one that fails may honestly run again.
        var mishap = mix.get(POINT).comesSecond() ? PlannedReply.Mishap.NONE : (PlannedReply.Mishap) mix.get(MISHAP);
        if (company == Company.LOOKUP_A_STEP_BEFORE || company == Company.TWELVE_LOOKUPS_A_STEP_BEFORE) {
            replies.add(PlannedReply.TEXT.withCalls(
                    Collections.nCopies(company == Company.LOOKUP_A_STEP_BEFORE ? 1 : 12, TestTool.LOOKUP)));
        }
        for (PlannedReply reply : mix.get(POINT).replies) {
            var calls = new ArrayList<>(reply.calls());
            if (!calls.isEmpty() && (company == Company.LOOKUP_BEFORE || company == Company.TEXT_AND_LOOKUP_AFTER)) {
                calls.add(company == Company.LOOKUP_BEFORE ? 0 : calls.size(), TestTool.LOOKUP);
            }
            replies.add(reply.withCalls(calls)
                    .speaking(company == Company.TEXT || company == Company.TEXT_AND_LOOKUP_AFTER));
        }
        PlannedReply last =
                replies.isEmpty() || !replies.get(replies.size() - 1).calls().isEmpty()
                        ? PlannedReply.TEXT
                        : replies.remove(replies.size() - 1);
        boolean inACall = mishap == PlannedReply.Mishap.TOOL_FAILS
                || (mishap != PlannedReply.Mishap.NONE
                        && probe.has(Feature.TOOLS)
                        && conversation.random().nextBoolean());
        replies.add(last.withCalls(inACall ? List.of(TestTool.LOOKUP, TestTool.LOOKUP) : List.of())
                .with(mishap));
        if (inACall) {
            replies.add(PlannedReply.TEXT);
        }
        return replies;
    }

    /** Brings the session's turn to its point. */
    void approach() {
        for (int turn = 0; turn < mix.get(EARLIER_TURNS); turn++) {
            play(send(ordinaryReplies()));
            drain(false);
        }
        if (mix.get(POINT).comesSecond()) {
            var mishap = (PlannedReply.Mishap) mix.get(MISHAP);
            play(send(List.of(PlannedReply.TEXT
                    .held(PlannedReply.Held.IN_TEXT)
                    .with(mishap == PlannedReply.Mishap.REFUSED ? PlannedReply.Mishap.ERROR_MIDWAY : mishap))));
        }
        play(focus);
        if (mix.get(POINT) == TurnPoint.IN_A_REPLY_AFTER_ANOTHER_TURN) {
            play(call(ConversationCall.Verb.RELEASE));
        }
        for (int answers = 0; answers < mix.get(POINT).answers && posture != Observation.Posture.IDLE; answers++) {
            makeNoise();
            play(next());
        }
        makeNoise();
    }

    /** Gives the command, and then lets every open turn run to its end. */
    void strike(boolean afterAnInterlude) {
        if (afterAnInterlude) {
            posture = posture == Observation.Posture.HELD ? Observation.Posture.IDLE : posture;
            makeNoise();
        }
        Via via = mix.get(ELSEWHERE) ? Via.SECOND : conversation.via();
        command().ifPresent(command -> {
            switch (mix.get(MANNER)) {
                case TWICE_AT_ONCE -> posture = conversation.together(command, via, rivalOf(command));
                case AS_THE_TURN_GOES_ON ->
                    posture = conversation.together(
                            posture == Observation.Posture.IDLE ? send(ordinaryReplies()) : next(), via, command);
                default -> posture = conversation.play(via, command);
            }
            if (mix.get(MANNER) == Manner.TWICE) {
                play(
                        command.isAnswer() && posture != Observation.Posture.IDLE && posture != Observation.Posture.HELD
                                ? command.toEarlierQuestion()
                                : rivalOf(command));
            } else if (mix.get(MANNER) == Manner.THEN_A_PROMPT) {
                play(send(ordinaryReplies()));
            }
        });
        drain(true);
    }

    /** A last turn and a last look show what the rest has left behind. */
    void conclude(boolean afterAnInterlude) {
        if (afterAnInterlude) {
            makeNoise();
        }
        play(send(ordinaryReplies()).under(focus.requestId().isEmpty() ? "" : nearRequestId()));
        drain(false);
        play(call(ConversationCall.Verb.LOOK));
    }

    private Optional<ConversationCall> command() {
        return Optional.ofNullable(
                switch (mix.get(COMMAND)) {
                    case NOTHING -> null;
                    case NEW_PROMPT -> send(ordinaryReplies());
                    case REPEAT -> focus.requestId().isEmpty() ? null : focus;
                    case REUSED_REQUEST_ID -> send(ordinaryReplies()).under(focus.requestId());
                    case APPROVE -> answer(ConversationCall.Verb.APPROVE);
                    case DENY -> answer(ConversationCall.Verb.DENY);
                    case CANCEL -> call(ConversationCall.Verb.CANCEL);
                    case DELETE -> call(ConversationCall.Verb.DELETE);
                });
    }

    /** One that has not been used, and is easily taken for that of the turn in focus. */
    private String nearRequestId() {
        String id = focus.requestId();
        List<String> near = Stream.of(
                        id.replace("-Req", "-req"), id.replace("Req.", "Req_"), id + "0", id.replace(".1", ".2"))
                .filter(other -> !other.equals(id) && probe.limits().admitsId(other))
                .toList();
        return near.isEmpty()
                ? probe.newRequestId()
                : near.get(conversation.random().nextInt(near.size()));
    }

    /** The second of two commands: another prompt beside a prompt, and often an approval beside a denial. */
    private ConversationCall rivalOf(ConversationCall command) {
        if (mix.get(COMMAND) == Command.NEW_PROMPT) {
            return send(ordinaryReplies());
        }
        return command.isAnswer() ? answer(ConversationCall.Verb.APPROVE) : command;
    }

    private void drain(boolean noisy) {
        for (int rests = 0; rests < MOST_RESTS && (rests == 0 || posture != Observation.Posture.IDLE); rests++) {
            if (posture != Observation.Posture.IDLE) {
                play(next());
            }
            if (noisy) {
                makeNoise();
            }
        }
    }

    private void makeNoise() {
        switch (mix.get(NOISE)) {
            case READS -> {
                ConversationCall read = call(
                        conversation.random().nextInt(3) == 0
                                ? ConversationCall.Verb.LOOK
                                : ConversationCall.Verb.FOLLOW);
                posture = conversation.play(mix.get(ELSEWHERE) ? Via.SECOND : conversation.via(), read);
            }
            case REPEATS -> {
                ConversationCall earlier = lastAnswer;
                if (earlier != null) {
                    ConversationCall again = earlier.verb() == ConversationCall.Verb.DENY
                            ? call(ConversationCall.Verb.APPROVE)
                            : earlier;
                    play(
                            posture == Observation.Posture.IDLE || posture == Observation.Posture.HELD
                                    ? again
                                    : again.toEarlierQuestion());
                }
                if (!focus.requestId().isEmpty()) {
                    play(focus);
                }
            }
            case STRANGERS -> strangers();
            case NONE -> {}
        }
    }

    private void strangers() {
        var calls = new ArrayList<ConversationCall>();
        ConversationCall.Actor stranger = mix.get(ConversationIngredients.STRANGER);
        // A runtime may refuse a scope for its spelling, so a lookalike needs no session of their own.
        ConversationCall.Actor neighbour = stranger.isLookalike() ? stranger : ConversationCall.Actor.NEIGHBOUR;
        for (ConversationCall.Actor actor : List.of(stranger, neighbour)) {
            calls.add(answer(
                            conversation.random().nextInt(3) == 0
                                    ? ConversationCall.Verb.DENY
                                    : ConversationCall.Verb.APPROVE)
                    .by(actor));
            calls.add(call(conversation.random().nextBoolean()
                            ? ConversationCall.Verb.LOOK
                            : ConversationCall.Verb.FOLLOW)
                    .by(actor));
        }
        ConversationCall.Actor sender = conversation.random().nextBoolean() ? stranger : neighbour;
        calls.add(send(List.of(PlannedReply.TEXT))
                .by(sender)
                .under(conversation.random().nextBoolean() ? focus.requestId() : ""));
        if (probe.has(Feature.CANCEL)) {
            calls.add(call(ConversationCall.Verb.CANCEL).by(stranger));
        }
        if (probe.canDelete()) {
            calls.add(call(ConversationCall.Verb.DELETE).by(stranger));
        }
        Collections.shuffle(calls, conversation.random());
        calls.forEach(call -> posture =
                conversation.play(conversation.random().nextBoolean() ? Via.SECOND : conversation.via(), call));
    }

    /** What moves the turn on from where it rests. */
    private ConversationCall next() {
        return posture == Observation.Posture.HELD
                ? call(ConversationCall.Verb.RELEASE)
                : answer(ConversationCall.Verb.APPROVE);
    }

    private ConversationCall answer(ConversationCall.Verb toAnApproval) {
        boolean wasAQuestion = lastAnswer != null && lastAnswer.verb() == ConversationCall.Verb.ANSWER;
        return posture == Observation.Posture.AWAITS_ANSWER
                        || (posture != Observation.Posture.AWAITS_APPROVAL && wasAQuestion)
                ? call(ConversationCall.Verb.ANSWER)
                        .with(TurnPlan.plain(conversation.nextNumber()).withText(text.length() < 200 ? text : ""))
                : call(toAnApproval);
    }

    private List<PlannedReply> ordinaryReplies() {
        TestTool tool = ORDINARY_TOOLS.get(conversation.random().nextInt(ORDINARY_TOOLS.size()));
        Feature needed = tool == TestTool.LOOKUP
                ? Feature.TOOLS
                : tool == TestTool.TRANSFER ? Feature.APPROVALS : Feature.QUESTIONS;
        return probe.has(needed) && conversation.random().nextBoolean()
                ? List.of(PlannedReply.calling(tool), PlannedReply.TEXT)
                : List.of(PlannedReply.TEXT);
    }

    /** Only the turn in focus, which is made first, has a long text or an awkward stream, which are slow. */
    private ConversationCall send(List<PlannedReply> replies) {
        String own = text.length() < 200 || focus == null ? text : "";
        return call(ConversationCall.Verb.SEND)
                .with(new TurnPlan(
                        conversation.nextNumber(),
                        replies,
                        own,
                        focus == null ? mix.get(SHAPE) : StreamShape.PLAIN,
                        mix.get(REUSED_CALL_IDS)));
    }

    private ConversationCall call(ConversationCall.Verb verb) {
        return ConversationCall.of(verb, session);
    }

    private void play(ConversationCall call) {
        lastAnswer = call.isAnswer() && !call.stale() ? call : lastAnswer;
        posture = conversation.play(conversation.via(), call);
    }
}
