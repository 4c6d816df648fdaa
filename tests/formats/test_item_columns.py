"""No column of a bank is guessed at or dropped in silence, and a refusal's advice works."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibrant.errors import Invalid
from tests.formats.reading import advice, curves, item_file

# A table in each layout, with the options that it needs. All but the first column are parameters.
TABLES = {
    "id,a,b,c\nx,1.3,-0.4,0.2\ny,0.8,1.1,0": "",
    "id,a,b\nx,2.0,-1\ny,1,1": "",
    "id,a,b,c,d\nx,0.7,0.4,0.2,1\ny,0.8,0.6,0.1,1": "",
    "id,model,a,b1,b2,b3\nx,gpcm,1.3,-0.4,0.2,1\ny,grm,0.8,-1,1,\nz,2pl,1.1,0.3,,": "",
    ",a1,d,g,u\nx,1.3,0.4,0.2,1\ny,0.8,-1.1,0,1": "",
    ",a,b,g,u\nx,1.3,0.4,0.2,1\ny,0.8,-1.1,0,1": "",
    ",a1,d,logit(g),logit(u)\nx,1.3,0.4,-1.2,999\ny,0.8,-1.1,-999,999": "",
    ",a1,d1,d2,d3\nx,1.3,1.4,0.2,-1\ny,0.8,1.1,-0.5,NA": "",
    ",a1,ak0,ak1,ak2,d0,d1,d2\nx,1.3,0,1,2,0,1.4,0.2\ny,0.8,0,1,2,0,0.5,0.1": "",
    ",alphaj,deltaj1,deltaj2\nx,1.3,-0.4,0.2\ny,0.8,1.1,NA": "",
    ",alphaj,betaj1,betaj2\nx,1.3,-0.4,0.2\ny,0.8,1.1,NA": "",
    "id,cats,model,par.1,par.2,par.3\nx,2,3PLM,1.3,-0.4,0.2\ny,3,GPCM,0.8,1.1,0.3": "",
    "ID,MODEL,PAR1,PAR2,PAR3\nx,3PL,1.3,-0.4,0.2\ny,GPC,0.8,1.1,0.3\nz,1PL,0.5,,": "",
    "id,p1,p2,p3,p4\nx,1.3,-0.4,0.2,1\ny,0.8,1.1,0,1": "",
    ",Gussng,Dffclt,Dscrmn\nx,0.2,-0.4,1.3\ny,0.1,1.1,0.8": "",
    ",Extrmt1,Extrmt2,Dscrmn\nx,-0.4,0.2,1.3\ny,0.1,1.1,0.8": "",
    "item,alpha,beta,tau.Cat1,tau.Cat2\nx,1.3,-0.4,0.2,-0.2\ny,0.8,1.1,NA,NA": "",
    "item_id,a,cb1,cb2\nx,1.3,-0.4,0.2\ny,0.8,0.1,1.1": "",
    "Item ID,A-Param,B-Param,C-Param,D-Constant\nx,1.3,-0.4,0.2,1\ny,0.8,1.1,0,1": "",
    "id,a,b,c,d1,d2\nx,1.3,-0.4,0.2,,\ny,0.8,1.1,,0.3,-0.3": "--offsets add --bank-model gpcm",
}
# What a parameter's column might be called, in another program or language.
NAMES = """weight value x V3 var1 p3 p4 P5 lower floor chance pseudo asym ceiling slip lambda gamma
theta coef est par param irt disc diff steepness easiness hardness level grade index position
Schwierigkeit Trennschärfe dificultad acierto 难度 guess_rate prop_guess item_slope_2 step cut"""
# Letters alone could spell a name that means something else, such as `se` or `c`.
NEW_NAMES = st.sampled_from(NAMES.split()) | st.from_regex(r"[a-z]{0,5}[qxz]{2}\d?", fullmatch=True)


def renamed(table, column, name):
    header, body = table.split("\n", 1)
    titles = header.split(",")
    titles[column] = name
    return ",".join(titles) + "\n" + body


@pytest.mark.parametrize("table", TABLES)
@settings(max_examples=40, derandomize=True)
@given(name=NEW_NAMES)
def test_renaming_any_parameter_column_gives_the_same_curves_or_a_refusal(table, name):
    expected = curves(table, TABLES[table])
    for column in range(1, table.split("\n")[0].count(",") + 1):
        try:
            found = curves(renamed(table, column, name), TABLES[table])
        except Invalid:
            continue
        assert found == expected, renamed(table, column, name)


X = {"x": (1.3, -0.4, 0.2)}


@pytest.mark.parametrize(
    ("table", "mapped", "ignored"),
    [
        ("id,a,b,lucky one\nx,1.3,-0.4,0.2", X, {"x": (1.3, -0.4, 0)}),
        ("id,a,b,%\nx,1.3,-0.4,0.2", X, None),
        ("id,k,b\nx,2,1", {"x": (2, 1, 0)}, {"x": (1, 1, 0)}),
        ("id,,b,c\nx,1.3,-0.4,0.2", X, {"x": (1, -0.4, 0.2)}),
        (",a1,d,lg\nx,1.3,0.52,-1.386294", X, {"x": (1.3, -0.4, 0)}),
        ("id,a,b,c,top\nx,1.3,-0.4,0.2,0.9", None, X),
        ("id,a,b,c,k\nx,1.3,-0.4,0.2,1.702", None, X),
        ("id,a,b,c,slip\nx,1.3,-0.4,0.2,0.05", None, X),
        (",a1,a2,d,g\nx,1.3,0.5,0.52,0.2", None, X),
        ("id,a,cb1,last\nx,2,-1,0.5", {"x": ("grm", 2, -1, 0.5, 0)}, {"x": (2, -1, 0)}),
        ("id,a,b,c,Paso 1,Paso 2\nx,1.3,-0.4,0.2,-1.1,1.3", None, X),
        ("id,a,b,c,low,high\nx,1.3,-0.4,0.2,-0.3,0.3", None, X),
    ],
)
def test_an_unknown_column_is_refused_with_advice_that_works(table, mapped, ignored):
    with pytest.raises(Invalid, match="n't understood") as refusal:
        curves(table)
    for flag, expected in (("--column", mapped), ("--ignore", ignored)):
        if expected:
            assert curves(table, " ".join(advice(refusal.value, flag))) == expected


@pytest.mark.parametrize(
    ("table", "flag", "choices"),
    [
        ("id,b,difficulty\nx,1,0.5", "--column", [{"x": (1, 1, 0)}, {"x": (1, 0.5, 0)}]),
        ("id,b,b\nx,1,0.5", "--column", [{"x": (1, 1, 0)}, {"x": (1, 0.5, 0)}]),
        ("id,item,b\n1,x,0", "--column", [{"1": (1, 0, 0)}, {"x": (1, 0, 0)}]),
        ("id,b,c,logit(g)\nx,0,0.2,0", "--ignore", [{"x": (1, 0, 0.2)}, {"x": (1, 0, 0.5)}]),
        (",a1,b,g,u\nx,2,1,0,1", "--column", [{"x": (2, 1, 0)}, {"x": (2, -0.5, 0)}]),
        ("id,a,d\nx,2,1", "--column", [{"x": (2, 1, 0)}, {"x": (2, -0.5, 0)}]),
        ("NAEPid,b\nx,1", "--column", [{"x": (1, 1, 0)}]),
    ],
)
def test_each_choice_that_a_refusal_offers_works(table, flag, choices):
    with pytest.raises(Invalid) as refusal:
        curves(table)
    assert [curves(table, each) for each in advice(refusal.value, flag)] == choices


@pytest.mark.parametrize("word", ["inf", "-Inf", "Infinity", "∞"])
@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("id,slope,difficulty\nx,1.2,{}", "difficulty"),
        ("id,slope,difficulty\nx,{},0.5", "slope"),
        ("id,a,b,guess\nx,1.2,0.5,{}", "guess"),
        ("id,model,a,b1\nx,grm,1.2,{}", "b1"),
    ],
)
def test_a_column_of_infinities_is_not_taken_for_words(table, column, word):
    with pytest.raises(Invalid, match=f"row 2, column '{column}'.*'{word}' is not a number"):
        curves(table.format(word))


def test_a_common_slope_is_not_taken_for_the_constant_d():
    with pytest.raises(Invalid, match="may hold the slopes"):
        curves("id,k,b\nx,1.7,0", scale=1.7)


@pytest.mark.parametrize(
    "further",
    [
        "year,skill,author\n2019,4,Ann",
        "p_value,point_biserial,exposure_rate\n0.71,0.3,0.12",
        "infit,outfit,se_c\n0.99,1.04,0.02",
        "name,title,domain,group\nAdding,Sums,math,g1",
        "scale,A,B,C,D\nAnxiety,one,two,three,four",
        "Content 1,Content 2,mean_time,old_b\nMath,3,45.2,-0.37",
        "difficulty,slope\neasy,1.3",
        "item,reliability\nWhat is 2 + 2?,0.8",
        "p1,p2,p3\n0.2,0.5,0.3",
    ],
)
def test_other_columns_are_listed_and_change_nothing(further):
    titles, cells = further.split("\n")
    file = item_file(f"item_id,a,b,c,{titles}\nx,1.3,-0.4,0.2,{cells}")
    assert [item.values for item in file.bank(1)] == [X["x"]]
    listed = {*file.notes.left_out_columns, *file.notes.extra_columns}
    assert listed == set(titles.split(",")) - {"title", "domain"}


def test_row_names_may_be_moved_but_not_mistaken():
    assert curves("b,a,\n-0.4,1.3,1") == {"1": (1.3, -0.4, 0)}
    with pytest.raises(Invalid, match="out of line"):
        curves("b,a\n-0.4,1.3,1")


def test_a_data_row_is_never_the_header():
    table = "code,key,steep,hard\nq1,A,1.2,0.5\nq2,B,0.8,-1"
    with pytest.raises(Invalid, match=r"row 1: no column of difficulties.*'steep', 'hard'"):
        curves(table)
    assert list(curves(table, "--column a=steep --column b=hard")) == ["q1", "q2"]
    for rows in ("q1,A\nq2,B\nq3,C", "q1,Passage\nq2,Item\nq3,Item"):
        items = item_file(f"Code,Kind\n{rows}").pretest()
        assert [item.id for item in items] == ["q1", "q2", "q3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--column a=steep", "there is no column 'steep'. The headings are 'id', 'b'"),
        ("--column hardness=b", "there is no field 'hardness'"),
        ("--layout conquest", "The layouts are qti, json"),
        ("--layout bilog", "cut short|no items|not a number"),
    ],
)
def test_an_option_that_does_not_fit_the_file_is_refused(options, message):
    with pytest.raises(Invalid, match=message):
        curves("id,b\nx,1", options)
