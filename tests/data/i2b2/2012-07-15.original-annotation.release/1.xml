<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2031-05-04
Discharge Date :
2031-05-09

She had cough and fever for two days .
A chest film was taken .
She then took amoxicillin .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="66" end="71" text="cough" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E1" start="76" end="81" text="fever" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E2" start="99" end="109" text="chest film" modality="FACTUAL" polarity="POS" type="TEST" />
<EVENT id="E3" start="136" end="147" text="amoxicillin" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<TIMEX3 id="T0" start="18" end="28" text="2031-05-04" type="DATE" val="2031-05-04" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2031-05-09" type="DATE" val="2031-05-09" mod="NA" />
<TIMEX3 id="T2" start="86" end="94" text="two days" type="DURATION" val="P2D" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="cough" toID="E1" toText="fever" type="OVERLAP" />
<TLINK id="TL1" fromID="E1" fromText="fever" toID="T2" toText="two days" type="OVERLAP" />
<TLINK id="TL2" fromID="E0" fromText="cough" toID="T2" toText="two days" type="OVERLAP" />
<TLINK id="TL3" fromID="E0" fromText="cough" toID="E2" toText="chest film" type="BEFORE" />
<TLINK id="TL4" fromID="E2" fromText="chest film" toID="E3" toText="amoxicillin" type="BEFORE" />
<TLINK id="TL5" fromID="E0" fromText="cough" toID="E3" toText="amoxicillin" type="BEFORE" />
<TLINK id="TL6" fromID="E3" fromText="amoxicillin" toID="E1" toText="fever" type="AFTER" />
<TLINK id="SECTIME0" fromID="E0" fromText="cough" toID="T0" toText="2031-05-04" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E3" fromText="amoxicillin" toID="T1" toText="2031-05-09" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2031-05-04" type="ADMISSION" dvalue="2031-05-04" />
<SECTIME id="S1" start="46" end="56" text="2031-05-09" type="DISCHARGE" dvalue="2031-05-09" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
