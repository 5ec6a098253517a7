package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonNumber;
import dev.turnproof.api.json.JsonObject;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** JSON values that some backend changes or refuses, by the kind of trouble. */
public enum Values {
    NULLS("[null, {'a':null}, [null], [1,null,2,null], {'a':{'b':null}}]"),
    EMPTY_CONTAINERS("[{}, [], {'a':{}}, {'a':[]}, [[]], [{}], [[],{},[[]]]]"),
    FALSY("[false, true, 0, 1, {'a':false,'b':0,'c':true,'d':1}, [0,false,1,true]]"),
    ARRAYS(
            "[['b','a','b','a'], [3,1,2,1], ['one'], [[1,2],[3],[[4]]], [1,'1',true,{'a':1},1.5], [{'id':'x'},{'id':'x'}],"
                    + " [0,1,2,3,4,5,6,7,8,9,10,11], [['a',1],['b',2]], {'0':'a','1':'b'}, {'1':'a','2':'b'}, {'length':1,'0':'a'}]"),
    INTEGERS("[-1, 32768, 2147483648, -2147483649, 4294967297, 1798859045678, 100000000000001, 1234567890123456,"
            + " 9007199254740991, -9007199254740991, 9007199254740992]"),
    DOUBLES(
            "[0.1, -0.5, 2.675, 16777217.5, 0.30000000000000004, 3.141592653589793, 123456789.12345679, 1e-7,"
                    + " 1.2345678901234566e-15, 1e+22, 1.5e+300, 1e-300, 1.7976931348623157e+308, 2.2250738585072014e-308, 5e-324]"),
    /** Only a SHOULD, since many runtimes hold every number as a double. */
    BEYOND_DOUBLES("[9007199254740993, 9223372036854775807, -9223372036854775809, 123456789012345678901234567890,"
            + " 0.12345678901234567890123]"),
    /** Keys that a document store reads as paths or operators. */
    KEY_SYNTAX(
            "[{'a.b':1}, {'a.b':1,'a':{'b':2}}, {'a.b':1,'a_b':2,'a\uff0eb':3}, {'$set':1}, {'$':1,'.':2}, {'':1},"
                    + " {'a b':1,' a':2,'a ':3,'a':4}, {'a/b':1,'a[0]':2,'a:b':3,'#a':4,'~0':5,'a\\\\':6,'\\u0022':7},"
                    + " {'key':1,'Key':2,'KEY':3}, {'snake_case':1,'snakeCase':2,'kebab-case':3}, {'1':1,'01':2,'-1':3,'1.0':4}]"),
    /** Keys that mean something to a language or a driver. */
    RESERVED_KEYS(
            "[{'__proto__':{'a':1}}, {'constructor':{'prototype':1}}, {'toJSON':1,'toString':2,'hasOwnProperty':3},"
                    + " {'_id':1,'_rev':2,'_class':3,'__v':4,'__name__':5,'_private':6}, {'@type':'a','@class':'b','__type':'c'},"
                    + " {'$date':'2027-01-02T03:04:05Z'}, {'$oid':'507f1f77bcf86cd799439011'}, {'$numberLong':'1'}, {'$ref':'#'},"
                    + " {'type':'Buffer','data':[1,2]}, {'S':'a'}, {'N':'1'}, {'NULL':true},"
                    + " {'password':'a','token':'b','apiKey':'c','authorization':'d'}, {'id':1,'seq':2,'revision':3,'scope':4}]");

    /** What a store might call its own columns. A record may have fields of these names too. */
    private static final List<String> BOOKKEEPING_NAMES = List.of("""
            revision rev _rev version _version __v etag _etag _id key pk sk PK SK scope tenant tenantId owner userId
            sessionId session_id runId run_id artifactId session body data content payload private metadata meta
            deleted _deleted deletedAt tombstone archived closed close last lastSeq ttl expiresAt _ts ts timestamp
            size length checksum crc sha256 hash order position index ord op schemaVersion""".split("\\s+"));

    /** The fields of a record that a store reads. Further down they mean nothing. */
    private static final List<String> CONTRACT_NAMES =
            List.of("id name retention workspaceId pinned createdAt updatedAt archivedAt history messages turns seq"
                    .split(" "));

    @SuppressWarnings("ImmutableEnumChecker") // JSON never changes.
    private final List<Json> examples;

    Values(String source) {
        this.examples = Json.parse(source.replace('\'', '"')).asArray().items();
    }

    public List<Json> examples() {
        return examples;
    }

    /** An object with this value under each name that a store might use for itself. */
    public static JsonObject bookkeeping(Json value) {
        return under(BOOKKEEPING_NAMES, value).with("inner", under(CONTRACT_NAMES, value));
    }

    private static JsonObject under(List<String> names, Json value) {
        var fields = new LinkedHashMap<String, Json>();
        names.forEach(name -> fields.put(name, value));
        return JsonObject.of(fields);
    }

    /** All that a store must keep. */
    public static List<Json> required() {
        return requiredKinds().flatMap(kind -> kind.examples.stream()).toList();
    }

    /** Of those, one of each kind. */
    public static Stream<Json> oneOfEachKind(Random random) {
        return requiredKinds().map(kind -> kind.examples.get(random.nextInt(kind.examples.size())));
    }

    private static Stream<Values> requiredKinds() {
        return Arrays.stream(values()).filter(kind -> kind != BEYOND_DOUBLES);
    }

    /** Ends in an empty container, so that it has this depth whether or not a scalar counts as a level. */
    public static Json nested(int depth) {
        Json value = JsonArray.EMPTY;
        for (int level = 1; level < depth; level++) {
            value = level % 2 == 0 ? JsonArray.of(value) : JsonObject.EMPTY.with("in", value);
        }
        return value;
    }

    /** The fewest digits that give this double back, which {@code Double.toString} misses before Java 19. */
    public static JsonNumber shortest(double value) {
        var exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (Double.parseDouble(rounded.toString()) == value) {
                return JsonNumber.of(rounded);
            }
        }
    }
}
