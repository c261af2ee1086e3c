%% A ring of processes that pass tokens on: Erlang's side of bench/workloads/ring.c.
-module(ring).
-export([main/1]).

%% Runs the ring twice, first to warm up. Writes the second run's hops a second to `File', and then
%% prints `ready'. It writes nothing unless every token has come back.
-spec main([string()]) -> no_return().
main([Size, WarmUpHops, Hops, File]) ->
    Ring = build(list_to_integer(Size)),
    _ = run(Ring, list_to_integer(WarmUpHops)),
    Rate = run(Ring, list_to_integer(Hops)),
    ok = file:write_file(File, integer_to_list(Rate)),
    io:format("ready~n"),
    halt().

-spec build(pos_integer()) -> [pid()].
build(Size) ->
    Counter = self(),
    Ring = [spawn_link(fun() -> join(Counter) end) || _ <- lists:seq(1, Size)],
    Neighbours = lists:zip(Ring, tl(Ring) ++ [hd(Ring)]),
    lists:foreach(fun({Member, Next}) -> Member ! {next, Next} end, Neighbours),
    Ring.

-spec join(pid()) -> no_return().
join(Counter) ->
    receive
        {next, Next} -> pass_on(Next, Counter)
    end.

%% A token is the number of hops that it has left.
-spec pass_on(pid(), pid()) -> no_return().
pass_on(Next, Counter) ->
    receive
        0 -> Counter ! done;
        HopsLeft -> Next ! HopsLeft - 1
    end,
    pass_on(Next, Counter).

%% Gives each member a token, and returns the hops a second.
-spec run([pid()], pos_integer()) -> non_neg_integer().
run(Ring, Hops) ->
    Began = erlang:monotonic_time(),
    lists:foreach(fun(Member) -> Member ! Hops end, Ring),
    lists:foreach(fun(_) -> await_token() end, Ring),
    Elapsed = erlang:monotonic_time() - Began,
    length(Ring) * Hops * erlang:convert_time_unit(1, second, native) div Elapsed.

-spec await_token() -> ok.
await_token() ->
    receive
        done -> ok
    end.
