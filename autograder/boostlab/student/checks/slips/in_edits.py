"""The wording of the slips that `edits` finds. None says what should stand in the place."""

from boostlab.student.checks.slips.terms import Slip

_WORDING = """
boundary | it goes the wrong way when two values are exactly equal | \
`<` and `<=` differ only there. Which side does the text give such a case to?
condition_reversed | a condition is the wrong way round | \
Say in words when it is true and what then happens, and hold that against the text.
wrong_comparison | a comparison does not cover the right cases | \
List the values for which it is true. Are those all the ones that you mean, and no others?
is_for_equals | it compares with `is` | \
`is` asks whether two names stand for one object, not whether their values are equal.
close_for_equal | it takes numbers that are merely close for equal | \
Data on a very small scale is all close together. Does this test need any tolerance?
zero_taken_for_missing | it takes a value of 0 for no value at all | \
To an `if`, 0 is as false as None. Ask whether the value is there, not what it is.
and_for_or | it joins two conditions in the wrong way | \
Must both hold, or is one enough?
extra_condition | it has a test that the exercise does not ask for | \
Follow the input below through that test. Does the text make any exception for it?
needless_branch | one branch of an `if` goes wrong, where the other would serve every input | \
Compare the two. What does this one do differently, and does the text ask for that?
case_left_out | a test skips a step for some inputs that need it | \
When is this test false, and what happens then? Follow the input below through it.
stops_early | it leaves its loop before all the rounds are done | \
Some books stop once the error is small. Does this exercise ask for that test?
break_for_continue | it mixes up leaving a loop with skipping one pass | \
`break` ends the whole loop, and `continue` goes on to its next item.
wrong_sign | a sign is wrong | \
Work out by hand whether this should push the result up or down, and compare with the formula.
sides_swapped | a difference, a fraction or a power is the wrong way round | \
Compare what stands first and what stands second with the formula.
wrong_operator | it combines two values with the wrong operation | \
Read the formula aloud beside this line. On arrays `*` goes point by point and `@` adds up too.
times_for_power | it doubles a number that it should square | \
One star multiplies. A power takes two.
floor_division | it divides with `//`, which drops the fraction | \
Between 0 and 1 that leaves 0. Ordinary division keeps the fraction.
order_of_operations | its brackets make it do the right steps in the wrong order | \
Python does what is inside brackets first, then powers, then `*` and `/`, and \
`+` and `-` last. What should each step be applied to?
wrong_axis | it works along the wrong axis | \
axis=0 runs down the rows, and axis=1 along each row. With no axis, most functions take in the \
whole table. Print the shape of this piece: what should it have one entry for?
lined_up_wrongly | it lines an array up with the wrong side of a table | \
NumPy matches shapes from the right, so a vector is laid along each row of a table, and shapes \
(n, 1) and (n,) combine into (n, n). Print the shape of this piece and of what it meets.
rows_and_columns_mixed | it mixes up rows and columns | \
Print the shape, and say what a row stands for. The first index picks rows, the second columns.
total_shaped_like_table | its running total has the shape of the whole of X | \
X has an entry for each point and feature. How many numbers should the total hold?
off_by_one | a count or a position is off by one | \
Write out the first and the last value that this gives on the input below. Python counts from \
0, and a range or a slice stops before its end.
wrong_position | it picks the wrong item | \
Print the whole thing that you are indexing, and see which position holds what you need.
wrong_slice | it takes the wrong part of a list or an array | \
Write out which positions this keeps, and which ones the step needs.
extra_index | it uses only a part where the whole is needed | \
Print it with and without the square brackets. Which does this step need?
whole_for_part | it uses a whole array where only a part of it is meant | \
Which rows, or which one entry, does this step concern?
position_for_item | it gives a position, not what stands at that position | \
A position only says where to look. What does the docstring ask for?
wrong_key | it uses the wrong key or word | \
Compare it, letter by letter, with the exercise's text and with the input below.
wrong_number | a fixed number in it is wrong | \
Compare this number with the text and the formula.
wrong_start | a variable starts from the wrong value | \
What should it hold wherever no later line changes it? If it is a best so far, any candidate \
has to beat it, on data of any scale.
fixed_number | it has a fixed number where the value depends on the call | \
That number may suit the lesson's example. Where should it come from in general?
wrong_variable | it uses the wrong variable | \
Say in words what this one holds when the line runs, and what the step needs. Another of your \
variables holds that.
other_value_meant | it uses the wrong quantity | \
Say in words what this piece works out, and what the formula has in its place.
stored_elsewhere | it stores a result under the wrong name | \
Which name do the later lines, and the next pass through a loop, read it from?
items_swapped | two items have changed places | \
Names and values are matched by position. Compare their order with what makes or uses them.
smallest_for_largest | it mixes up the smallest and the largest | \
Is more of this quantity better or worse? For a floor or a cap, try the line on two numbers.
value_for_position | it mixes up a value with its position | \
min, max and sort give values. The functions that begin with `arg` say where those stand.
total_for_average | it mixes up a sum and a mean | \
Does the formula divide by the number of points here?
wrong_logarithm | it takes the wrong kind of logarithm | \
In this course ln and log both mean the natural one, to the base e.
wrong_function | it calls the wrong function | \
Run help() on this one, and compare what it gives with what the step needs.
sample_variance | its variance divides by one less than the number of points | \
That is the estimate that statistics uses, and pandas' default. The course's formula does not.
option_left_out | a call leaves out an argument that it needs | \
So a default is used in its place. Run help() on that function: what else should it be told?
needless_option | a call has an argument that should not be there | \
Run help() on that function, and see what each argument that you pass does.
extra_term | it adds or subtracts something that does not belong there | \
Find each part of this in the formula. Is one not in it, or already counted elsewhere?
extra_factor | it multiplies or divides by something that does not belong there | \
Find each part of this in the formula. Is one not in it, or already applied elsewhere?
extra_step | it takes a step that does not belong there | \
Find this step in the text. Is it not asked for here, or has it been done already?
rounded_in_code | it rounds a number, or drops its fraction | \
The text rounds only to be easy to read. Later steps need every digit.
factor_missing | a factor is missing | \
The formula multiplies or divides this by something more. Go through it symbol by symbol.
term_missing | a term is missing | \
Something more has to be added to this, or taken from it. Go through the formula term by term.
function_missing | a step is missing | \
This value is used as it is, where the text first turns it into something else.
guard_missing | nothing guards against a value of 0 | \
Follow the input below through this piece. What does the text say to do then?
not_made_positive | it keeps a sign where only the size matters | \
What does this piece give when it is negative, and should the direction count?
not_squared | a value is not raised to its power | \
Compare the exponents in the formula with yours.
not_normalised | it does not divide by the total | \
What should these numbers add up to, or be a share of?
not_weighted | it lets every point count the same | \
The formula gives each point its own weight here.
zero_for_minus_one | it gives 0 or False where the label is -1 | \
The two labels are -1 and +1, and a comparison gives neither.
not_scaled | it does not scale by the largest value | \
Between which two numbers should these lie?
not_added_up | it keeps separate numbers where they should be combined into one | \
Print this piece. How many numbers does the formula have in its place?
not_accumulated | each entry stands alone, where it should build on those before it | \
What should the second entry take in: one step, or the first two?
other_share | it uses a share where the rest of the whole is meant | \
Is this the part that the formula has here, or the other part?
not_sorted | it relies on an order that the values do not have | \
Rows come in any order, and a set has none. Print the values.
repeats_kept | it treats equal values as different ones | \
The data may repeat a value. Follow the repeats in the input below.
repeated_position | a position that occurs twice is counted only once | \
`a[positions] += ...` writes to each position once, however often it is listed.
order_reversed | it takes the values in reverse order | \
Should they run from the smallest up, or from the largest down?
not_copied | two names share one array or dict, which is then changed | \
Assigning or appending does not copy. A later change in place shows everywhere that it is held.
shallow_copy | its copy still shares its inner parts with the original | \
A plain copy makes only the outermost dict or list anew.
changed_in_place | it changes an array in place | \
`+=` and `*=` alter the array itself: whatever else holds it changes too, and it keeps its type \
and shape. An ordinary assignment makes a new one.
wrong_dtype | it keeps its values in an array whose type cannot hold them | \
An array keeps the type that it was made with, and silently cuts down whatever is put in: one of \
whole numbers drops the decimals. Print its dtype.
replaces_total | it replaces a value that it should build on | \
After this line, what was there before is gone. Should it be?
piles_up | it builds on a value that it should replace | \
This keeps what was there before. Should it?
result_discarded | it works something out, and throws the result away | \
That line makes a new value, and changes nothing. Nothing keeps or returns that value.
never_updated | a variable is never brought up to date in the loop | \
Every pass sees the value that it started with. What should it hold as the next pass begins?
return_in_loop | it returns during the first pass through a loop | \
A `return` ends the function at once. Check its indentation: should it wait until the loop has \
finished?
reset_in_loop | it starts afresh in every pass through a loop | \
What should build up from pass to pass has to be set up once, before that loop.
step_in_loop | a step runs in every pass of a loop, where it belongs outside | \
Check that line's indentation. How many times should it run?
step_after_loop | a step that belongs in a loop stands after it, and runs only once | \
Check that line's indentation. Out there, it sees only what the last pass left.
not_reset | a value is set once before a loop, where each pass needs its own | \
As it stands, a pass works with what was made before the loop, or with what the last one left.
steps_out_of_order | a step comes too early or too late | \
Follow the input below line by line. Which values have changed by the time that this line runs, \
and should they have?
wrong_branch | a step stands in the wrong block | \
Check that line's indentation. In which cases does it run, and in which should it?
"""
SLIPS = {
    name: Slip(summary, hint)
    for name, summary, hint in (line.split(" | ") for line in _WORDING.strip().split("\n"))
}
